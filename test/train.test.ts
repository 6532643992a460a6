import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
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

// Values of format 1: one of pieces in fog for two against two, and one of a board. Never change them or their files.
describe.each([
  ["lanterns", "lanterns.jsonl.gz", ["step 20  Blue and Cyan 43% → 49%", "step 47  Red and Orange 60% → 100%"]],
  ["tic-tac-toe", "tic-tac-toe.jsonl", ["step 1  O 21% → 40%", "step 4  O 40% → 68%", "step 6  O 75% → 100%"]],
])("a stored value of %s", (game, name, swings) => {
  const [policy, record] = [`policies/${game}-value.json`, name].map((file) => join(ROOT, "test/stored", file));

  test("still judges a match as it did", async () => {
    const { stdout } = await project().turnlog("replay", record, "--policy", policy);
    expect(stdout.split("swung most at:\n")[1].trim().split("\n")).toEqual(swings);
  });

  test("still plays", async () => {
    const setup = JSON.stringify(JSON.parse(readFileSync(policy, "utf8")).setup);
    const flags = ["--bots", `policy:file=${policy}`, "--setup", setup, "--max-steps", "2"];
    expect((await project().json("run", game, ...flags)).steps).toBe(2);
  });
});

test("--policy refuses a file that cannot judge the match", async () => {
  const { turnlog } = project({ "cut.json": "{" });
  const stored = (file) => join(ROOT, "test/stored", file);
  const refusalOf = async (record, policy, ...flags) =>
    (await turnlog("export", stored(record), "--policy", policy, ...flags)).stderr;
  const value = stored("policies/lanterns-value.json");
  expect(await refusalOf("titan-defense.jsonl.gz", STORED)).toContain("holds no value");
  expect(await refusalOf("tic-tac-toe.jsonl", value)).toContain('it is for "lanterns", not for tic-tac-toe');
  expect(await refusalOf("tic-tac-toe.jsonl", "cut.json")).toContain("cut.json: it is not JSON");
  expect(await refusalOf("lanterns.jsonl.gz", value, "--as", "public")).toContain("depend on its secrets");
});
