import { basename, join } from "node:path";
import { counted, InputError } from "@turnlog/base";
import { assertWritable, isSameFile, writeWhole } from "@turnlog/base/node";
import { hasSecrets, type Viewer } from "@turnlog/engine";
import { loadTimeline, RECORD_EXTENSION } from "@turnlog/loader";
import { replayHtml, replayOf } from "@turnlog/web";
import type { Command } from "commander";
import { flag, withExamples } from "../flags.ts";
import { loadJudge } from "../input/judge.ts";
import { print, printJson, tone, warn } from "../output.ts";
import { number } from "../reports/numbers.ts";

type Options = { output?: string; as?: Viewer; force?: boolean; game?: string; json?: boolean; policy?: string };

export function define(command: Command): void {
  withExamples(command, "match.jsonl -o match.html", "poker.jsonl --as 0 -o first-seat.html")
    .description("Write a recorded match as one web page, which needs no network and holds no game code.")
    .argument("<file>", "a record")
    .addOption(flag.output("the page (default: under matches/)"))
    .addOption(flag.as())
    .addOption(flag.policy())
    .addOption(flag.force())
    .addOption(flag.game())
    .addOption(flag.json())
    .action(exportRecord);
}

async function exportRecord(file: string, options: Options): Promise<void> {
  const output = options.output ?? join("matches", `${basename(file).replace(RECORD_EXTENSION, "")}.html`);
  if (isSameFile(output, file)) throw new InputError(`${output} is the record being exported. Name a new file.`);
  assertWritable(output, options);
  const timeline = await loadTimeline(file, options.game);
  warn(...timeline.warnings);
  const { as: viewer = "all" } = options;
  const { replay, warnings } = replayOf(timeline, viewer, loadJudge(options.policy, timeline, viewer)?.(timeline));
  warn(...warnings);
  const page = replayHtml(replay);
  writeWhole(output, page, options);
  const bytes = Buffer.byteLength(page);
  if (options.json) return printJson({ file: output, steps: timeline.length, bytes });
  const size = `${number(Math.ceil(bytes / 1000))} kB`;
  print(tone.plain(`Wrote ${output}: ${counted(timeline.length, "step")}, ${size}.`));
  if (options.as === undefined && hasSecrets(timeline.game)) {
    print(tone.quiet("It shows every seat's secrets; --as SEAT or --as public leaves them out."));
  }
}
