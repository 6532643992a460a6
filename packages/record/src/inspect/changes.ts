import { type Change, changesByItem, copy, snapshot } from "@turnlog/base";
import type { Viewer } from "@turnlog/engine";
import { foldInPlace } from "@turnlog/engine/internal";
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
  return changesByItem(lens.state(before), lens.state(after));
}

/** What each event of a step changed. Each event is folded once, and only what it touched is copied. */
export function changesByEvent(timeline: Timeline, step: number): Change[][] {
  const state = timeline.stateAt(step, 0);
  let after = copy<object>(state);
  return timeline.step(step).events.map((event) => {
    const before = after;
    foldInPlace(timeline.game, state, [event]);
    after = snapshot(before, state);
    return changesByItem(before, after);
  });
}
