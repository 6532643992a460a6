import type { Path } from "@turnlog/base";
import type { Tagged } from "@turnlog/engine";
import type { Lens } from "@turnlog/engine/internal";
import type { Timeline } from "../timeline.ts";
import type { Birth } from "./followed-item.ts";
import { pathInto } from "./path.ts";
import { Playhead } from "./playhead.ts";
import { collect, HIDDEN, inspectionLens, type Scan, type ScanOptions, scanSteps } from "./scan.ts";
import { PathWatcher } from "./watch.ts";

/** An event that changed a value, with the command that it came of. */
export interface Cause<Command = Tagged, Event = Tagged> {
  /** The step that holds the event. */
  readonly step: number;
  /** The seat that sent the command. */
  readonly player: number;
  /** The step's command. */
  readonly command: Command;
  /** The event's place among those of its step, from 0. */
  readonly index: number;
  /** The event. */
  readonly event: Event;
  /** The value just before the event; `undefined` if there was none. */
  readonly before: unknown;
  /** The value just after it; `undefined` if the event removed it. */
  readonly after: unknown;
}

/**
 * Each event that changed the value at a path such as `units[3].hp`. An object is followed as it moves in its list.
 * Throws an `InputError` if the path never exists.
 */
export function why<Command extends Tagged, Event extends Tagged>(
  timeline: Timeline<object, Command, Event>,
  path: string,
): Cause<Command, Event>[];
// With no viewer nothing is hidden, so every command and event is the game's own.
export function why(timeline: Timeline, path: string): Cause[] {
  return collect(scanCauses(timeline, path));
}

/** Whose eyes to look through, and which objects the indexes of a path name. */
export interface CauseOptions extends ScanOptions {
  /** Those that are there after this step, or after so many of its events. By default, each that joins its list there. */
  readonly at?: { readonly step: number; readonly events?: number };
}

/** `why`, in slices. A command or an event that the viewer may not see is given as `HIDDEN`. */
export function* scanCauses(timeline: Timeline, path: string | Path, { viewer, at }: CauseOptions = {}): Scan<Cause> {
  const lens = inspectionLens(timeline, viewer);
  const following: (Birth | undefined)[] = [];
  // Which item an inner index names depends on the outer one, so each takes a pass of its own.
  for (const [depth, key] of pathInto(lens.state(timeline.stateAt(0)), path).entries()) {
    if (!at || typeof key !== "number") continue;
    const { watch, scan } = trace(timeline, lens, path, following, at);
    for (const _ of scan) yield { step: -1, found: [] };
    following[depth] = watch.items[depth]?.occupant;
  }
  const { watch, scan } = trace(timeline, lens, path, following, { step: timeline.length });
  yield* scan;
  watch.assertExisted();
}

function trace(
  timeline: Timeline,
  lens: Lens,
  path: string | Path,
  following: readonly (Birth | undefined)[],
  until: NonNullable<CauseOptions["at"]>,
): { watch: PathWatcher; scan: Scan<Cause> } {
  const playhead = new Playhead(timeline);
  const watch = new PathWatcher(lens, playhead.state, path, following);
  const steps = { length: until.step, step: (step: number) => timeline.step(step) };
  const scan = scanSteps<Cause>(steps, ({ step, player, command: sent, events }, found) => {
    for (let index = 0; index < events.length; index++) {
      if (step === until.step && index === until.events) return;
      const before = watch.value;
      playhead.fold([events[index]]);
      // Hidden events in a row are one cause, so that neither their number nor what lay between them shows.
      if (index + 1 < events.length && !lens.event(events[index]) && !lens.event(events[index + 1])) continue;
      if (!watch.update(playhead.state)) continue;
      const command = lens.seesCommandOf(player) ? sent : HIDDEN;
      const event = lens.event(events[index]) ?? HIDDEN;
      found.push({ step, player, command, index, event, before, after: watch.value });
    }
    if (playhead.rebase(step)) watch.update(playhead.state);
  });
  return { watch, scan };
}
