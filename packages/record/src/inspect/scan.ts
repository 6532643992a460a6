import type { Step, Tagged, Viewer } from "@turnlog/engine";
import { assertViewer, type Lens, lensOf } from "@turnlog/engine/internal";
import type { Timeline } from "../timeline.ts";

const SLICE_STEPS = 64;

/** What a scan found since its last slice, and the step that it has reached. */
export interface Slice<Item> {
  readonly step: number;
  readonly found: readonly Item[];
}

/** A pass over a record in short slices, so that a viewer can draw between them, or drop it. Any slice may throw. */
export type Scan<Item> = Generator<Slice<Item>, void, void>;

/** Whose eyes to look through. By default a debugger's, which see the state itself. */
export interface ScanOptions {
  readonly viewer?: Viewer;
}

/** Stands for a command or an event that the viewer may not see. */
export const HIDDEN: Tagged = Object.freeze({ type: "(hidden)" });

/** Shows each step to `visit`, which adds to `found`. `atStart` is what was found at step 0. */
export function* scanSteps<Item>(
  timeline: Pick<Timeline, "length" | "step">,
  visit: (step: Step, found: Item[]) => void,
  atStart: readonly Item[] = [],
): Scan<Item> {
  yield { step: 0, found: atStart };
  for (let step = 0; step < timeline.length; ) {
    const found: Item[] = [];
    const last = Math.min(step + SLICE_STEPS, timeline.length);
    while (step < last) visit(timeline.step(++step), found);
    yield { step, found };
  }
}

/** Runs a scan to its end. */
export function collect<Item>(scan: Scan<Item>): Item[] {
  const all: Item[] = [];
  for (const { found } of scan) for (const item of found) all.push(item);
  return all;
}

/** The engine's lens, except that a debugger is given the state itself, not the game's view of it. */
export function inspectionLens(timeline: Timeline, viewer: Viewer = "all"): Lens {
  assertViewer(viewer, timeline.record.header.names.length);
  const lens = lensOf(timeline.game, viewer);
  return viewer === "all" ? { ...lens, state: (state) => state, events: (events) => [...events] } : lens;
}
