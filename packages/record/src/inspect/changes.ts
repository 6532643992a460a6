import { type Change, changesBetween } from "@turnlog/base";
import type { Viewer } from "@turnlog/engine";
import type { Timeline } from "../timeline.ts";
import { inspectionLens } from "./scan.ts";

/** What a step changed in the state; or, given `event`, what only its event of that index did. Step 0 changed nothing. */
export function changesAt(
  timeline: Timeline,
  step: number,
  { event, viewer }: { readonly event?: number; readonly viewer?: Viewer } = {},
): Change[] {
  const lens = inspectionLens(timeline, viewer);
  const before = timeline.stateAt(step, event ?? 0);
  const after = timeline.stateAt(step, event === undefined ? Number.POSITIVE_INFINITY : event + 1);
  return changesBetween(lens.state(before), lens.state(after));
}
