import { startMatch } from "turnlog";
import { formatRecord, openTimeline } from "turnlog/record";
import { faster, type Measurement, race, type Work } from "../measure.ts";
import { endlessPig } from "../pig.ts";
import { playAny } from "../playouts.ts";
import { peerPigLog } from "../rivals/boardgame-io.ts";

const STEPS = 10_000;

/** Seeks come in pairs, one as far from the end as the other from the start, so that no batch is lucky. */
function seeks(count: number, seek: (step: number) => unknown): Work {
  return () => {
    const offset = Math.random();
    for (let index = 0; index < count; index += 2) {
      const step = Math.floor(((index + offset) / count) * STEPS);
      seek(step);
      seek(STEPS - step);
    }
    return count;
  };
}

export function timelineSeeks(): Work {
  const match = startMatch(endlessPig, { seed: "1" });
  while (match.stepCount < STEPS) playAny(match);
  const timeline = openTimeline(endlessPig, { file: "pig", content: formatRecord(match) });
  return seeks(998, (step) => timeline.stateAt(step));
}

export async function measure(): Promise<Measurement[]> {
  const { ours, peer } = await race({
    ours: timelineSeeks(),
    peer: seeks(2, peerPigLog(STEPS)),
  });
  return [faster("Seek to a random step of 10,000 (Pig)", "seeks", ours, "boardgame.io, replaying its log", peer)];
}
