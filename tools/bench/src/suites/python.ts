import { spawn, spawnSync } from "node:child_process";
import { createInterface } from "node:readline";
import { faster, type Measurement, race, type Work } from "../measure.ts";
import { BIN, inRepository } from "../own-process.ts";

const GAMES = ["connect-four", "tic-tac-toe", "titan-defense", "hearts"];
const PYTHON = process.env.TURNLOG_PYTHON || "python3";

/**
 * Starts Python, and gives the work of stepping 128 environments of a game or of CartPole. A step is one action of the
 * learner's, and includes the opponents' answers and picking the action in numpy.
 */
export function vectorEnvs(): (name: string) => Work {
  const env = { ...process.env, TURNLOG_BIN: BIN, PYTHONPATH: inRepository("packages/python") };
  const script = inRepository("tools/bench/src/rivals/vector_envs.py");
  const child = spawn(PYTHON, ["-B", script], { env, stdio: ["pipe", "pipe", "inherit"] });
  const answers = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  return (name) => async () => {
    child.stdin.write(`${name}\n`);
    const { value, done } = await answers.next();
    if (done) throw new Error(`Python failed at ${name}. Set TURNLOG_PYTHON to a Python with gymnasium.`);
    return Number(value);
  };
}

export async function measure(): Promise<Measurement[]> {
  if (spawnSync(PYTHON, ["-c", "import gymnasium"]).status !== 0) {
    return [{ work: "Environments for Python", ours: "skipped: set TURNLOG_PYTHON to a Python with gymnasium" }];
  }
  const stepping = vectorEnvs();
  const contenders = Object.fromEntries(["CartPole", ...GAMES].map((name) => [name, stepping(name)]));
  const rates = await race(contenders, { rounds: 4, clock: "wall" });
  const rival = "128 CartPoles";
  return GAMES.map((game) => faster(`128 of \`${game}\` from Python`, "steps", rates[game], rival, rates.CartPole));
}
