import type { Command } from "commander";
import type { Viewer } from "turnlog";
import { counted } from "#engine";
import { loadTimeline } from "#node";
import { collect, scanExpression } from "#record";
import { flag, withExamples } from "../flags.ts";
import { print, printJson, tone, warn } from "../output.ts";
import { abridgedTable, allFlag, stepText } from "../reports/inspection.ts";

type Options = { as?: Viewer; all?: boolean; game?: string; json?: boolean };

export function define(command: Command): void {
  withExamples(
    command,
    "match.jsonl 'state.life < 100'",
    `match.jsonl 'events.exists(e, e.type == "unitDied")'`,
    "match.jsonl 'before.life - state.life >= 20' --json",
  )
    .description("List the steps of a recorded match where an expression holds.")
    .argument("<file>", "a record")
    .argument("<expression>", "a condition in CEL over state, before, command, events, player and step")
    .addOption(allFlag())
    .addOption(flag.as())
    .addOption(flag.game())
    .addOption(flag.json())
    .action(find);
}

async function find(file: string, expression: string, options: Options): Promise<void> {
  const timeline = await loadTimeline(file, options.game);
  warn(...timeline.warnings);
  const steps = collect(scanExpression(timeline, expression, { viewer: options.as }));
  if (options.json) return printJson({ steps });
  if (steps.length === 0) return print(`No hits in ${counted(timeline.length, "step")}.`);
  const rowOf = (step: number): string[] => [tone.heading(String(step)), stepText(timeline, step, options.as)];
  print(
    abridgedTable(steps, rowOf, { all: options.all, align: "r" }).join("\n"),
    tone.quiet(`${counted(steps.length, "hit")} in ${counted(timeline.length, "step")}.`),
  );
}
