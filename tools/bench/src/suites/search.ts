import { startMatch } from "turnlog";
import { mctsBot, playMatch, withOptions } from "turnlog/bots";
import { connectFour } from "turnlog/games";
import { faster, type Measurement, race } from "../measure.ts";
import { peerSearch } from "../rivals/boardgame-io.ts";

const ITERATIONS = 500;

/** One search from the empty board. */
export async function search(): Promise<number> {
  await playMatch(startMatch(connectFour), [withOptions(mctsBot, { iterations: ITERATIONS }), undefined]);
  return ITERATIONS;
}

export async function measure(): Promise<Measurement[]> {
  const { ours, peer } = await race({
    ours: search,
    peer: () => peerSearch(ITERATIONS).then(() => ITERATIONS),
  });
  return [faster("MCTS, 500 iterations from Connect Four's empty board", "iterations", ours, "its `MCTSBot`", peer)];
}
