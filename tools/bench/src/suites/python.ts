import { spawn, spawnSync } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { faster, type Measurement, race } from "../measure.ts";
import { BIN } from "../own-process.ts";

const GAMES = ["connect-four", "tic-tac-toe", "titan-defense", "hearts"];
const PYTHON = process.env.TURNLOG_PYTHON || "python3";

const inRepository = (path: string): string =>
  fileURLToPath(new URL(path, import.meta.resolve("turnlog/package.json")));

/** A step is one action of the learner's, and includes the opponents' answers and picking the action in numpy. */
export async function measure(): Promise<Measurement[]> {
  if (spawnSync(PYTHON, ["-c", "import gymnasium"]).status !== 0) {
    return [{ work: "Environments for Python", ours: "skipped: set TURNLOG_PYTHON to a Python with gymnasium" }];
  }
  const env = { ...process.env, TURNLOG_BIN: BIN, PYTHONPATH: inRepository("packages/python") };
  const script = inRepository("tools/bench/src/rivals/vector_envs.py");
  const child = spawn(PYTHON, [script], { env, stdio: ["pipe", "pipe", "inherit"] });
  const answers = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const stepping = (name: string) => async (): Promise<number> => {
    child.stdin.write(`${name}\n`);
    const { value, done } = await answers.next();
    if (done) throw new Error(`Python failed at ${name}.`);
    return Number(value);
  };
  const contenders = Object.fromEntries(["CartPole", ...GAMES].map((name) => [name, stepping(name)]));
  const rates = await race(contenders, { clock: "wall" });
  child.stdin.end();
  const rival = "Gymnasium's `SyncVectorEnv` of 128 CartPoles";
  return GAMES.map((game) => faster(`128 of \`${game}\` from Python`, "steps", rates[game], rival, rates.CartPole));
}
