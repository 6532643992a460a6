import { connectFour } from "turnlog/games";
import { faster, type Measurement, race } from "../measure.ts";
import { batch, matchPlayout } from "../playouts.ts";
import { peerPlayout } from "../rivals/boardgame-io.ts";

export async function measure(): Promise<Measurement[]> {
  const { match, peer } = await race({
    match: batch(100, () => matchPlayout(connectFour)),
    peer: batch(10, peerPlayout),
  });
  return [faster("`Match.play`: checked, frozen, logged", "moves", match, "boardgame.io's reducer", peer)];
}
