import { startMatch } from "turnlog";
import { mctsBot, playMatch, withOptions } from "turnlog/bots";
import { connectFour } from "turnlog/games";
import { faster, type Row, race } from "../measure.ts";
import { peerSearch } from "../rivals/boardgame-io.ts";

const ITERATIONS = 500;

export async function measure(): Promise<Row[]> {
  const bot = withOptions(mctsBot, { iterations: ITERATIONS });
  const { ours, peer } = await race({
    ours: () => playMatch(startMatch(connectFour), [bot, undefined]).then(() => ITERATIONS),
    peer: () => peerSearch(ITERATIONS).then(() => ITERATIONS),
  });
  return [faster("MCTS, 500 iterations from Connect Four's empty board", "iterations", ours, "its `MCTSBot`", peer)];
}
