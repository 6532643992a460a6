import { connectFour } from "turnlog/games";
import { faster, type Measurement, race } from "../measure.ts";
import { batch, matchPlayout, simulationPlayout } from "../playouts.ts";
import { peerPlayout } from "../rivals/boardgame-io.ts";

export async function measure(): Promise<Measurement[]> {
  const { match, simulation, peer } = await race({
    match: batch(100, () => matchPlayout(connectFour)),
    simulation: batch(2000, () => simulationPlayout(connectFour)),
    peer: batch(10, peerPlayout),
  });
  return [
    faster("Connect Four playouts, after a `Match` has run in the process", "moves", simulation, "boardgame.io", peer),
    faster("`Match.play`: checked, frozen, logged", "moves", match, "boardgame.io's reducer", peer),
  ];
}
