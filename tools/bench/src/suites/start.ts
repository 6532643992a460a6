import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { scratchFile } from "../long-matches.ts";
import { costs, type Measurement, once, race, type Work } from "../measure.ts";
import { BIN, inRepository } from "../own-process.ts";

/** Runs Node to its end. With NODE_OPTIONS or NODE_EXTRA_CA_CERTS it starts more slowly, so it gets neither. */
export function starting(...args: string[]): Work {
  return once(() => execFileSync(process.execPath, args, { env: {} }));
}

/** One step of the card game that `turnlog new` makes, whose file is changed before every run. */
export function editAndRun(): Work {
  const source = readFileSync(inRepository("tools/cli/template/kit/game.ts"), "utf8");
  const [game, record] = [scratchFile("game.ts"), scratchFile("match.jsonl")];
  const run = starting(BIN, "run", game, "--seed", "1", "--max-steps", "1", "--output", record, "--force");
  return () => {
    writeFileSync(game, `${source}// ${Math.random()}\n`);
    return run();
  };
}

export async function measure(): Promise<Measurement[]> {
  const { help, run, node } = await race(
    { help: starting(BIN, "--help"), run: editAndRun(), node: starting("--eval", "") },
    { rounds: 4, clock: "wall" },
  );
  return [
    costs("`turnlog --help`", help, "starting Node", node),
    costs("`turnlog run` on a game that was just edited", run, "starting Node", node),
  ];
}
