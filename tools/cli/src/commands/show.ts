import type { Viewer } from "@turnlog/engine";
import { loadTimeline } from "@turnlog/loader";
import { changesAt, type Timeline } from "@turnlog/record";
import { collect, inspectionLens, scanValues } from "@turnlog/record/internal";
import { type Command, Option } from "commander";
import { flag, withExamples } from "../flags.ts";
import { print, printEach, printJson, printJsonList, tone, warn } from "../output.ts";
import { allFlag, changeAsJson } from "../reports/inspection.ts";
import { layOutJson } from "../reports/json-layout.ts";
import { describeChanges, describeValues } from "../reports/state.ts";

type Options = {
  at?: number;
  as?: Viewer;
  changes?: boolean;
  path?: string;
  all?: boolean;
  game?: string;
  json?: boolean;
};

export function define(command: Command): void {
  withExamples(
    command,
    "match.jsonl --at 12",
    "match.jsonl --at 12 --changes",
    "match.jsonl --path 'units[3].hp'",
    "poker.jsonl --as 0 --json",
  )
    .description("Print the state of a recorded match after a step, what that step changed, or one value's history.")
    .argument("<file>", "a record")
    .addOption(flag.at("the step (default: the last; 0 is the start)"))
    .addOption(new Option("--changes", "print what each event of the step changed, old → new").conflicts("path"))
    .option("--path <path>", "print one value over the match, up to the step")
    .addOption(allFlag())
    .addOption(flag.as())
    .addOption(flag.game())
    .addOption(flag.json())
    .action(show);
}

async function show(file: string, options: Options): Promise<void> {
  const timeline = await loadTimeline(file, options.game);
  const step = options.at ?? timeline.length;
  const state = inspectionLens(timeline, options.as).state(timeline.stateAt(step));
  const heading = tone.heading(`${timeline.game.name}, step ${step}/${timeline.length}`);
  warn(...timeline.warnings);
  if (options.path !== undefined) return showPath(timeline, step, options.path, options);
  if (options.changes) {
    if (!options.json) return printEach([heading, ...describeChanges(timeline, step, options.as)]);
    return printJson({ step, state, changes: changesAt(timeline, step, { viewer: options.as }).map(changeAsJson) });
  }
  if (options.json) return printJson({ step, state });
  print(heading, layOutJson(state).map(tone.plain).join("\n"));
}

function showPath(timeline: Timeline, step: number, path: string, options: Options): Promise<void> {
  const readings = collect(scanValues(timeline, path, { viewer: options.as })).filter((read) => read.step <= step);
  if (options.json) {
    const values = readings.map((reading) => ({ step: reading.step, value: reading.value ?? null }));
    return printJsonList({ step, path, value: values[values.length - 1].value }, "values", values);
  }
  print(tone.heading(`${path}, steps 0 to ${step}`));
  return printEach(describeValues(readings, step, options.all));
}
