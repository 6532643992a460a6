import { counted } from "@turnlog/base";
import { isFolder, loadTimeline } from "@turnlog/loader";
import { collect, scanExpression } from "@turnlog/record/internal";
import type { Command } from "commander";
import { type FindOptions, findInFolder } from "../find-in-folder.ts";
import { flag, withExamples } from "../flags.ts";
import { print, printJson, tone, warn } from "../output.ts";
import { abridgedTable, allFlag, stepText } from "../reports/inspection.ts";

export function define(command: Command): void {
  withExamples(
    command,
    "match.jsonl 'state.life < 100'",
    `match.jsonl 'events.exists(e, e.type == "unitDied")'`,
    "match.jsonl 'before.life - state.life >= 20' --json",
    "matches 'state.life < 100'",
  )
    .description("List the steps of a recorded match, or of a folder of them, where an expression holds.")
    .argument("<path>", "a record, or a folder of them")
    .argument("<expression>", "a condition in CEL over state, before, command, events, player and step")
    .addOption(allFlag())
    .addOption(flag.as())
    .addOption(flag.game())
    .addOption(flag.json())
    .action(find);
}

async function find(file: string, expression: string, options: FindOptions): Promise<void> {
  if (isFolder(file)) return findInFolder(file, expression, options);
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
