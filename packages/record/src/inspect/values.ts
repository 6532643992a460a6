import type { Path } from "@turnlog/base";
import type { Timeline } from "../timeline.ts";
import { Playhead } from "./playhead.ts";
import { collect, inspectionLens, type Scan, type ScanOptions, scanSteps } from "./scan.ts";
import { PathWatcher } from "./watch.ts";

/** What a path holds from a step on, until the next reading. */
export interface Reading {
  /** The step after which it holds this value. */
  readonly step: number;
  /** `undefined` while the path does not exist. */
  readonly value: unknown;
}

/** A path's value at step 0, and after each step that changed it. Throws an `InputError` if it never exists. */
export function valuesOf(timeline: Timeline, path: string): Reading[] {
  return collect(scanValues(timeline, path));
}

/** `valuesOf`, in slices. */
export function* scanValues(timeline: Timeline, path: string | Path, { viewer }: ScanOptions = {}): Scan<Reading> {
  const playhead = new Playhead(timeline);
  const watch = new PathWatcher(inspectionLens(timeline, viewer), playhead.state, path);
  yield* scanSteps(
    timeline,
    (step, found) => {
      playhead.advance(step);
      if (watch.update(playhead.state)) found.push({ step: step.step, value: watch.value });
    },
    [{ step: 0, value: watch.value }],
  );
  watch.assertExisted();
}
