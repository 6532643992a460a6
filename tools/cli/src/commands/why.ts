import { changesByItem, counted, isContainer } from "@turnlog/base";
import type { Viewer } from "@turnlog/engine";
import { loadTimeline } from "@turnlog/loader";
import type { Cause, Timeline } from "@turnlog/record";
import { briefly, collect, inspectionLens, scanCauses, scanValues } from "@turnlog/record/internal";
import type { Command } from "commander";
import { flag, withExamples } from "../flags.ts";
import { print, printJsonList, tone, warn } from "../output.ts";
import { abridgedTable, allFlag, changeText, commandText, narrateStep } from "../reports/inspection.ts";

const SHOWN_PARTS = 2;

type Options = { at?: number; as?: Viewer; all?: boolean; game?: string; json?: boolean };

export function define(command: Command): void {
  withExamples(command, "match.jsonl 'units[3].hp'", "match.jsonl scores --json")
    .description("List each event of a recorded match that changed a value, with its command.")
    .argument("<file>", "a record")
    .argument("<path>", "a value in the state, such as units[3].hp")
    .addOption(
      flag.at("follow the object that is at the path after this step (default: each that joins its list there)"),
    )
    .addOption(allFlag())
    .addOption(flag.as())
    .addOption(flag.game())
    .addOption(flag.json())
    .action(why);
}

async function why(file: string, path: string, options: Options): Promise<void> {
  const timeline = await loadTimeline(file, options.game);
  const viewer = options.as;
  warn(...timeline.warnings);
  const at = options.at === undefined ? undefined : { step: options.at };
  const causes = collect(scanCauses(timeline, path, { viewer, at }));
  if (options.json) return printJsonList({}, "changes", causesAsJson(timeline, causes, viewer));
  if (causes.length === 0) {
    const [{ found }] = scanValues(timeline, path, { viewer });
    if (at || found[0].value === undefined) {
      const advice = at ? "" : " To follow an object that moved there from another index, add --at STEP.";
      return print(tone.plain(`No event changed ${path}.${advice}`));
    }
    return print(tone.plain(`No event changed ${path}: it is ${briefly(found[0].value)} from the start.`));
  }
  print(
    abridgedTable(causes, (cause) => causeRow(timeline, cause, viewer), { all: options.all, align: "r" }).join("\n"),
    tone.quiet(`${counted(causes.length, "event")} changed ${path}.`),
  );
}

function* causesAsJson(timeline: Timeline, causes: readonly Cause[], viewer: Viewer = "all"): Generator<Cause> {
  const lens = inspectionLens(timeline, viewer);
  // A seat's index must not count the events that are hidden from it.
  const indexOf = ({ step, index }: Cause): number =>
    viewer === "all" ? index : lens.events(timeline.step(step).events.slice(0, index)).length;
  for (const cause of causes) {
    yield { ...cause, index: indexOf(cause), before: cause.before ?? null, after: cause.after ?? null };
  }
}

function causeRow(timeline: Timeline, cause: Cause, viewer: Viewer | undefined): string[] {
  const narration = narrateStep(timeline, cause.step, viewer);
  const told = narration.events.find(({ index }) => index === cause.index)?.text ?? JSON.stringify(cause.event);
  const command = tone.quiet(`← ${commandText(timeline, narration)}`);
  return [tone.heading(String(cause.step)), causeText(cause), `${tone.plain(told)} ${command}`];
}

/** Of a list or an object, only the parts that changed. */
function causeText({ before, after }: Cause): string {
  if (!isContainer(before) || !isContainer(after)) return changeText({ before, after });
  const changes = changesByItem(before, after);
  const shown = changes.slice(0, SHOWN_PARTS).map((change) => `${tone.plain(change.path)} ${changeText(change)}`);
  return [...shown, ...(changes.length > SHOWN_PARTS ? [`${changes.length - SHOWN_PARTS} more`] : [])].join(", ");
}
