import type { Path } from "@turnlog/base";
import type { Tagged } from "@turnlog/engine";
import type { Timeline } from "../timeline.ts";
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

/** Each event that changed the value at a path such as `units[3].hp`. Throws an `InputError` if it never exists. */
export function why<Command extends Tagged, Event extends Tagged>(
  timeline: Timeline<object, Command, Event>,
  path: string,
): Cause<Command, Event>[];
// With no viewer nothing is hidden, so every command and event is the game's own.
export function why(timeline: Timeline, path: string): Cause[] {
  return collect(scanCauses(timeline, path));
}

/** `why`, in slices. A command or an event that the viewer may not see is given as `HIDDEN`. */
export function* scanCauses(timeline: Timeline, path: string | Path, { viewer }: ScanOptions = {}): Scan<Cause> {
  const lens = inspectionLens(timeline, viewer);
  const playhead = new Playhead(timeline);
  const watch = new PathWatcher(lens, playhead.state, path);
  yield* scanSteps<Cause>(timeline, ({ step, player, command: sent, events }, found) => {
    for (let index = 0; index < events.length; index++) {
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
  watch.assertExisted();
}
