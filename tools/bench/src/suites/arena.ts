import { execFileSync } from "node:child_process";
import { faster, type Measurement, race, type Work } from "../measure.ts";
import { BIN } from "../own-process.ts";

const GAMES = 400;

export function arena(workers: number, games = GAMES): Work {
  const flags = [
    "--bots",
    "mcts:iterations=500,mcts:iterations=200",
    "--games",
    games,
    "--seed",
    1,
    "--workers",
    workers,
  ];
  return () => {
    execFileSync(process.execPath, [BIN, "arena", "connect-four", ...flags.map(String), "--json"]);
    return games;
  };
}

export async function measure(): Promise<Measurement[]> {
  const { one, two } = await race({ one: arena(1), two: arena(2) }, { rounds: 1, clock: "wall" });
  return [faster("`arena` on 2 workers, start-up included", "matches", two, "1 worker", one)];
}
