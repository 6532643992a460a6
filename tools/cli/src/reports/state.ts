import type { Viewer } from "turnlog";
import type { Reading, Timeline } from "turnlog/record";
import { isContainer } from "#engine";
import { briefly, changesAt, inspectionLens } from "#record/reading";
import { tone } from "../output.ts";
import { abridgedTable, changeTable, commandText, narrateStep } from "./inspection.ts";

const BLOCKS = "▁▂▃▄▅▆▇█";
const SPARKLINE_WIDTH = 60;

/** A step's command, then each of its events with what that changed. */
export function describeChanges(timeline: Timeline, step: number, viewer?: Viewer): string[] {
  if (step === 0) return ["Nothing has changed yet: step 0 is the start."];
  const narration = narrateStep(timeline, step, viewer);
  const lens = inspectionLens(timeline, viewer);
  const events = timeline.step(step).events.flatMap((event, index) => {
    const changes = changesAt(timeline, step, { event: index, viewer });
    const seen = lens.event(event);
    if (!seen && changes.length === 0) return [];
    const text = narration.events.find((told) => told.index === index)?.text;
    const title = `${tone.heading(seen?.type ?? "(hidden)")}  ${tone.plain(text ?? "")}`.trimEnd();
    return [title, ...(changes.length > 0 ? changeTable(changes, { all: true }) : [tone.quiet("  changes nothing")])];
  });
  return [tone.plain(commandText(timeline, narration)), "", ...events];
}

/** A path's values, each with the step from which it holds; for a number, after a sparkline. */
export function describeValues(readings: readonly Reading[], lastStep: number, all?: boolean): string[] {
  const rowOf = ({ step, value }: Reading): string[] => [
    tone.quiet(String(step)),
    tone.plain(all && isContainer(value) ? JSON.stringify(value) : briefly(value)),
  ];
  return [...sparkline(readings, lastStep), ...abridgedTable(readings, rowOf, { all, align: "r" })];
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
