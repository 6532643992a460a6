import { alpacaEmblem } from "turnlog/games";
import { formatRecord, openTimeline, type Timeline } from "turnlog/record";
import { ReplayScreen } from "#tui";
import { endlessMarch } from "../long-matches.ts";
import { costs, type Row, race, type Work } from "../measure.ts";

const STEPS = 100_100;
const SIZE = { width: 80, height: 23 };
const KEYS = ["right", "left"];

export function longTimeline(length: number): Timeline {
  return openTimeline(alpacaEmblem, { file: "long", content: formatRecord(endlessMarch((steps) => steps >= length)) });
}

export function keysAt(timeline: Timeline, at: number): Work {
  const ignore = (): void => {};
  // Ink's part is the same for every frame, so the screen is driven without it.
  const shell = { shaded: true, redraw: ignore, open: ignore, leave: ignore, fail: ignore };
  const screen = new ReplayScreen(shell, { record: timeline.record, timeline, at });
  return () => {
    for (const key of KEYS) {
      screen.press(key);
      screen.draw(SIZE);
    }
    return KEYS.length;
  };
}

export async function measure(): Promise<Row[]> {
  const timeline = longTimeline(STEPS);
  const { early, late } = await race({ early: keysAt(timeline, 10), late: keysAt(timeline, 100_000) });
  return [costs("The viewer: a key and its frame at step 100,000", late, "at step 10", early)];
}
