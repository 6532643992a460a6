import { connectFour } from "turnlog/games";
import { faster, type Measurement, race } from "../measure.ts";
import { batch, simulationPlayout } from "../playouts.ts";
import { barePlayout } from "../rivals/bare-connect-four.ts";
import { peerPlayout } from "../rivals/boardgame-io.ts";

export async function measure(): Promise<Measurement[]> {
  const { ours, bare, peer } = await race({
    ours: batch(2000, () => simulationPlayout(connectFour)),
    bare: batch(2000, barePlayout),
    peer: batch(10, peerPlayout),
  });
  return [
    faster("Connect Four random playouts, `Simulation`", "moves", ours, "boardgame.io", peer),
    faster("the same", "moves", ours, "the rules as a bare loop", bare),
  ];
}
