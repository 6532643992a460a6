import { type Change, isContainer } from "@turnlog/base";
import { hasSecrets, type Viewer } from "@turnlog/engine";
import { changesAt, type Reading, type Timeline } from "@turnlog/record";
import { briefly, changesByEvent, inspectionLens } from "@turnlog/record/internal";
import { tone } from "../output.ts";
import { abridgedTable, changeTable, commandText, narrateStep } from "./inspection.ts";

const BLOCKS = "▁▂▃▄▅▆▇█";
const SPARKLINE_WIDTH = 60;

/** A step's command, then each of its events with what that changed. */
export function describeChanges(timeline: Timeline, step: number, viewer: Viewer = "all"): string[] {
  if (step === 0) return ["Nothing has changed yet: step 0 is the start."];
  const narration = narrateStep(timeline, step, viewer);
  const lens = inspectionLens(timeline, viewer);
  const texts = new Map(narration.events.map(({ index, text }) => [index, text]));
  const titles = timeline.step(step).events.flatMap((event, index) => {
    const seen = lens.event(event);
    return seen ? [`${tone.heading(seen.type)}  ${tone.plain(texts.get(index) ?? "")}`.trimEnd()] : [];
  });
  const heading = [tone.plain(commandText(timeline, narration)), ""];
  if (viewer === "all" || !hasSecrets(timeline.game)) {
    return heading.concat(changesByEvent(timeline, step).flatMap((changes, at) => [titles[at], ...linesOf(changes)]));
  }
  // A seat sees the state only between steps. Changes told by event would show where the hidden events lie.
  const changes = linesOf(changesAt(timeline, step, { viewer }));
  return heading.concat(titles, titles.length > 0 ? [""] : [], tone.heading("The whole step"), changes);
}

function linesOf(changes: readonly Change[]): string[] {
  return changes.length > 0 ? changeTable(changes, { all: true }) : [tone.quiet("  changes nothing")];
}

/** A path's values, each with the step from which it holds; for a number, after a sparkline. */
export function* describeValues(readings: readonly Reading[], lastStep: number, all?: boolean): Generator<string> {
  yield* sparkline(readings, lastStep);
  if (!all) {
    const rowOf = ({ step, value }: Reading): string[] => [tone.quiet(String(step)), tone.plain(briefly(value))];
    return yield* abridgedTable(readings, rowOf, { align: "r" });
  }
  // Together, whole values may not fit in memory, so these lines are not laid out as one table.
  const width = String(readings.at(-1)?.step).length;
  for (const { step, value } of readings) {
    const text = isContainer(value) ? JSON.stringify(value) : briefly(value);
    yield `${tone.quiet(String(step).padStart(width))}  ${tone.plain(text)}`;
  }
}

function sparkline(readings: readonly Reading[], lastStep: number): string[] {
  const numbers = readings.map(({ value }) => value).filter((value) => typeof value === "number");
  if (numbers.length < 2) return [];
  const low = numbers.reduce((a, b) => Math.min(a, b));
  const high = numbers.reduce((a, b) => Math.max(a, b));
  const width = Math.min(SPARKLINE_WIDTH, lastStep + 1);
  const blocks = Array.from({ length: width }, (_, column) => {
    const step = Math.round((column * lastStep) / (width - 1));
    const value = readings.findLast((reading) => reading.step <= step)?.value;
    return typeof value === "number"
      ? BLOCKS[Math.round(((value - low) / (high - low || 1)) * (BLOCKS.length - 1))]
      : " ";
  });
  return [`${tone.command(blocks.join(""))}  ${tone.quiet(`min ${low}, max ${high}`)}`];
}
