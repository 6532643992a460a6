import { join } from "node:path";
import { expect, test } from "vitest";
import { project, ROOT } from "./support/turnlog.ts";

const STORED = join(ROOT, "test/stored/policies/titan-defense-learned.json");

test("train writes a policy that plays, reports it against baselines, and keeps a file that is there", async () => {
  const { json, turnlog } = project();
  const { games, baselines } = await json("train", "kuhn-poker", "--games", "50", "--seed", "1", "-o", "kuhn.json");
  expect([games, baselines.map(({ bot }) => bot)]).toEqual([50, ["random", "mcts:iterations=100"]]);
  expect(baselines[0].score).toBeGreaterThan(0.2);
  expect(baselines[0].score).toBeLessThan(0.8);
  expect(baselines[0].lead.interval[1]).toBeGreaterThan(baselines[0].lead.mean);
  expect((await json("run", "kuhn-poker", "--bots", "policy:file=kuhn.json")).end).toBe("finished");
  expect((await turnlog("train", "kuhn-poker", "-o", "kuhn.json")).stderr).toContain("already exists");
});

// A learned policy of format 1. Never change it or its file.
test("a stored policy still plays as it did", async () => {
  const { outcome, steps } = await project().json(
    "run",
    "titan-defense",
    "--bots",
    `policy:file=${STORED}`,
    "--seed",
    "1",
  );
  expect([outcome, steps]).toEqual([{ winners: [0], scores: [306] }, 219]);
});

test("a module can be a base, and its notes and the search's come back from their threads", async () => {
  const { json, read } = project({
    "first.mjs": 'export default () => ({ legal, note }) => { note("the first"); return legal[0]; };',
  });
  const bots = 'rollout:base="./first.mjs:unused=1",playouts=8,./first.mjs';
  expect((await json("run", "tic-tac-toe", "--bots", bots, "--deadline", "60000", "-o", "match.jsonl")).end).toBe(
    "finished",
  );
  const [searched, plain] = read("match.jsonl").split("\n").slice(1, 3).map(JSON.parse);
  expect(searched.note.candidates[0].command).toEqual(searched.command);
  expect(plain.note).toBe("the first");
});
