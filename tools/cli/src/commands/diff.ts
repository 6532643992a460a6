import { changesBetween, changesByItem, counted } from "@turnlog/base";
import { loadTimeline } from "@turnlog/loader";
import { diffRecords, type Timeline } from "@turnlog/record";
import type { Command } from "commander";
import { flag, withExamples } from "../flags.ts";
import { EXIT, invocation } from "../invocation.ts";
import { print, printJson, tone, warn } from "../output.ts";
import { allFlag, changeAsJson, changeTable, stepText } from "../reports/inspection.ts";
import { table } from "../reports/table.ts";

type Options = { all?: boolean; game?: string; json?: boolean };

export function define(command: Command): void {
  withExamples(command, "match.jsonl fork.jsonl")
    .description("Print the first step where two records part, and how their final states differ. Exits 1 if they do.")
    .argument("<a>", "a record")
    .argument("<b>", "another record of the same game")
    .addOption(allFlag())
    .addOption(flag.game())
    .addOption(flag.json())
    .action(diff);
}

async function diff(fileA: string, fileB: string, options: Options): Promise<void> {
  const a = await loadTimeline(fileA, options.game);
  const b = await loadTimeline(fileB, options.game);
  warn(...a.warnings, ...b.warnings);
  const { firstDifferentStep: step, changes } = diffRecords(a, b);
  if (step !== undefined || changes.length > 0) invocation.exitCode = EXIT.finding;
  if (options.json) return printJson({ firstDifferentStep: step ?? null, changes: changes.map(changeAsJson) });
  if (step === undefined) print(tone.good(`The records never part in their ${counted(a.length, "step")}.`));
  else print(tone.heading(`The records part at step ${step}.`), ...parting(a, b, step, options));
  if (changes.length === 0) return print("Their final states are the same.");
  const [endA, endB] = [a, b].map(({ record, length }) => `${record.file} at step ${length}`);
  print(
    "",
    tone.heading(`The final states differ in ${counted(changes.length, "value")} (${endA} → ${endB}):`),
    changeTable(changes, options).join("\n"),
  );
}

/** Both sides of the step, then the fields in which they differ, which their wording may not show. */
function parting(a: Timeline, b: Timeline, step: number, options: Options): string[] {
  if (step === 0) return changeTable(changesByItem(a.stateAt(0), b.stateAt(0)), options);
  const sides = [a, b].map((timeline) => [
    "",
    tone.plain(timeline.record.file),
    step > timeline.length ? tone.quiet("has ended") : stepText(timeline, step),
  ]);
  if (step > Math.min(a.length, b.length)) return table(sides);
  const fields = changesBetween(a.step(step), b.step(step)).filter(({ path }) => !/^(draws|note)\b/.test(path));
  // Between commands of two types every field differs, which says nothing.
  const isComparable = !fields.some(({ path }) => path === "command.type");
  return [...table(sides), ...(isComparable ? changeTable(fields, options) : [])];
}
