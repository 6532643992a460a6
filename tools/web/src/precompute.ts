import { InputError, sceneOf, seatLabel, seatStyle, type Tagged, type Viewer } from "turnlog";
import type { Timeline } from "turnlog/record";
import { narrateAndFold } from "#engine";
import { describeEnding } from "#presenter";
import { inspectionLens, Playhead } from "#record";
import { deltaBetween } from "./delta.ts";
import type { Frame, ReplayData } from "./replay-data.ts";

/** The most data in a page, in MiB before packing. A browser must hold it all. */
const MAX_PAGE_MIB = 256;

/** Draws and words a whole match for one viewer. What that viewer may not know is never put in. */
export function precompute(timeline: Timeline, viewer: Viewer): ReplayData {
  const { game, record } = timeline;
  const { names } = record.header;
  const lens = inspectionLens(timeline, viewer);
  const playhead = new Playhead(timeline);
  // Through JSON, because a scene may hold parts of the state, which is about to change.
  const draw = (events: readonly Tagged[]): unknown => {
    const picture = game.scene ? (sceneOf(game, playhead.state, viewer, events) ?? {}) : lens.state(playhead.state);
    return JSON.parse(JSON.stringify(picture));
  };

  const start = draw([]);
  const frames: Frame[] = [];
  let size = 0;
  for (let number = 1, before = start; number <= timeline.length; number++) {
    const step = timeline.step(number);
    const { player, command, events } = narrateAndFold(game, playhead.state, step, viewer);
    playhead.rebase(number);
    const after = draw(step.events);
    const frame = { player, command, events: events.map(({ text }) => text), delta: deltaBetween(before, after) };
    size += JSON.stringify(frame).length;
    if (size > MAX_PAGE_MIB * 2 ** 20) {
      throw new InputError(`${record.file} is too long for a page: by step ${number} it passes ${MAX_PAGE_MIB} MiB.`);
    }
    frames.push(frame);
    before = after;
  }
  return {
    game: game.name,
    caption: captionOf(timeline, viewer),
    seats: names.map((_, seat) => ({ ...seatStyle(game, seat), label: seatLabel(game, names, seat) })),
    hasScenes: game.scene !== undefined,
    start,
    frames,
    ending: record.ending ? describeEnding({ game, names }, record.ending, viewer) : "The record was cut off here.",
  };
}

function captionOf({ game, record }: Timeline, viewer: Viewer): string {
  if (viewer === "all") return `seed ${record.header.seed}`;
  return `as seen by ${viewer === "public" ? "the public" : seatStyle(game, viewer).name}`;
}
