import type { Command } from "commander";
import type { Viewer } from "turnlog";
import { assertViewer, lensOf, printableLines } from "#engine";
import { loadTimeline } from "#host";
import { flag, withExamples } from "../flags.ts";
import { print, printJson, tone, warn } from "../output.ts";

type Options = { at?: number; as?: Viewer; game?: string; json?: boolean };

export function define(command: Command): void {
  withExamples(command, "match.jsonl --at 12", "poker.jsonl --as 0 --json")
    .description("Print the state of a recorded match after a step.")
    .argument("<file>", "a record")
    .addOption(flag.at("the step (default: the last; 0 is the start)"))
    .addOption(flag.as())
    .addOption(flag.game())
    .addOption(flag.json())
    .action(show);
}

async function show(file: string, options: Options): Promise<void> {
  const timeline = await loadTimeline(file, options.game);
  const step = options.at ?? timeline.length;
  let state = timeline.stateAt(step);
  if (options.as !== undefined) {
    assertViewer(options.as, timeline.record.header.names.length);
    state = lensOf(timeline.game, options.as).state(state);
  }
  warn(...timeline.warnings);
  if (options.json) return printJson({ step, state });
  print(
    tone.heading(`${timeline.game.name}, step ${step}/${timeline.length}`),
    printableLines(JSON.stringify(state, null, 2)),
  );
}
