import { alpacaEmblem } from "turnlog/games";
import { formatRecord, openTimeline } from "turnlog/record";
import { ReplayScreen } from "#tui";
import { endlessMarch } from "../long-matches.ts";
import { costs, type Row, race, type Work } from "../measure.ts";

const STEPS = 100_100;
const SIZE = { width: 80, height: 23 };
const KEYS = ["right", "left"];

export async function measure(): Promise<Row[]> {
  const content = formatRecord(endlessMarch((steps) => steps >= STEPS));
  const timeline = openTimeline(alpacaEmblem, { file: "long", content });
  const ignore = (): void => {};
  // Ink's part is the same for every frame, so the screen is driven without it.
  const shell = { shaded: true, redraw: ignore, open: ignore, leave: ignore, fail: ignore };
  const keysAt = (at: number): Work => {
    const screen = new ReplayScreen(shell, { record: timeline.record, timeline, at });
    return () => {
      for (const key of KEYS) {
        screen.press(key);
        screen.draw(SIZE);
      }
      return KEYS.length;
    };
  };
  const { early, late } = await race({ early: keysAt(10), late: keysAt(100_000) });
  return [costs("The viewer: a key and its frame at step 100,000", late, "at step 10", early)];
}
