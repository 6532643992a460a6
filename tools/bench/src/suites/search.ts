import { connectFour } from "turnlog/games";
import { faster, type Measurement, race } from "../measure.ts";
import { peerSearch } from "../rivals/boardgame-io.ts";
import { ITERATIONS, searches } from "../searches.ts";

export async function measure(): Promise<Measurement[]> {
  const { ours, peer } = await race({
    ours: searches(connectFour, [0]),
    peer: () => peerSearch(ITERATIONS).then(() => ITERATIONS),
  });
  return [faster("MCTS, 500 iterations from Connect Four's empty board", "iterations", ours, "its `MCTSBot`", peer)];
}
