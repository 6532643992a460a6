import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { PIG, project, workspace } from "./support/turnlog.ts";

const SHORT_PIG = PIG.replace("default(100)", "default(20)");
const withInvariant = (invariant) => SHORT_PIG.replace("invariants: {", `invariants: { ${invariant},`);
const wordsOf = (stdout, lead) => stdout.match(new RegExp(`${lead}: npx turnlog (.*)`))[1].split(" ");

test("a pass reports its coverage, and writes nothing", async () => {
  const { turnlog, path } = project();
  const { status, stdout, stderr } = await turnlog("check", "kuhn-poker", "--runs", "30", "--seed", "1");
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
  for (const part of ["30 of 30 runs finished", "cardsShown", "not-your-turn", "No law was broken"])
    expect(stdout).toContain(part);
  expect(existsSync(path("matches"))).toBe(false);
});

test("a failure in a user's game comes with commands that open it and find it again", async () => {
  const { turnlog, json, read } = project({
    "pig.ts": withInvariant('"seat 1 is poor": (state) => state.scores[1] === 0'),
  });
  const { status, stdout } = await turnlog("check", "pig.ts", "--seed", "1", "--bail");
  expect(status).toBe(1);
  expect(stdout).toContain("Broken law: invariant: seat 1 is poor");
  expect(stdout).toContain("scores[1]: 0 →");
  const [, ...place] = wordsOf(stdout, "To open it there");
  expect((await json("show", ...place)).state.scores[1]).toBeGreaterThan(0);
  const again = await json(...wordsOf(stdout, "To find it again"), "-o", "again.jsonl");
  expect(again).toMatchObject({
    ok: false,
    runs: 1,
    failure: { law: "invariant: seat 1 is poor", record: "again.jsonl" },
  });
  expect(read("again.jsonl")).toBe(read(place[0]));
  expect(await turnlog("check", "pig.ts", "-o", "again.jsonl")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("--force"),
  });
});

test("each fault gets its own record, and --allow waives one by name", async () => {
  const { turnlog, json } = project({
    "pig.ts": withInvariant('"seat 1 is poor": (state) => state.scores[1] === 0, small: (state) => state.pot < 8'),
  });
  const check = ["check", "pig.ts", "--seed", "1", "--runs", "20", "--shrink-time", "5s"];
  const { failure, failures } = await json(...check, "-o", "bug.jsonl");
  expect(failures.map(({ record }) => record)).toEqual(["bug.jsonl", "bug.2.jsonl"]);
  expect(failure).toEqual(failures[0]);
  const { status, stdout } = await turnlog(...check, ...failures.flatMap(({ law }) => ["--allow", law]));
  expect(status).toBe(0);
  expect(stdout).toContain("Allowed, and broken: invariant: small");
});

test("a rule that loops for ever is stopped and named, in a thread too", async () => {
  const looping = SHORT_PIG.replace("if (face !== 1) return;", "while (state.pot >= 60);\n if (face !== 1) return;");
  const { json } = project({ "loop.ts": looping });
  const { runs, failure } = await json("check", "loop.ts", "--seed", "1", "--workers", "2", "--step-timeout", "300");
  expect(runs).toBeGreaterThan(1);
  expect(failure).toMatchObject({
    law: "no-hang",
    message: "resolve did not return within 300 ms.",
    seed: expect.any(String),
  });
});

test("--time ends a check, and a game that never ends is reported as that", async () => {
  const { turnlog } = project({ "endless.ts": PIG.replace("if (winner >= 0)", "if (false)") });
  const { status, stdout } = await turnlog("check", "endless.ts", "--time", "0.2", "--max-steps", "30");
  expect(status).toBe(0);
  expect(stdout).toContain("No run reached the end of a game: each was cut at 30 steps.");
  expect(await turnlog("check", "endless.ts", "--time", "soon")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("90s"),
  });
});

test("explore saves its counterexample, and writes a huge count as text", async () => {
  const { turnlog, json } = project({
    "poor.ts": withInvariant('"nobody banks": (state) => state.scores[0] + state.scores[1] === 0'),
    "idle.ts": PIG.replace(
      /resolve\(.*?\n {2}},/s,
      'resolve: ({ emit }) => emit({ type: "turnPassed", to: 0 }),',
    ).replace("pot: 0,", "pot: 2,"),
  });
  expect(await turnlog("explore", "poor.ts", "-o", "poor.jsonl.gz")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("nobody banks"),
  });
  expect((await json("show", "poor.jsonl.gz", "--game", "poor.ts")).state.scores).not.toEqual([0, 0]);
  expect((await json("explore", "idle.ts", "--depth", "60")).depths[60].sequences).toBe(String(2n ** 60n));
});

test("a pass says so if it played only the default of a setup that has options", async () => {
  const { turnlog } = project({ "pig.ts": SHORT_PIG.replace(/^ *setups:.*\n/m, "") });
  const check = async (...words) => (await turnlog("check", ...words, "--runs", "2", "--seed", "1")).stdout;
  expect(await check("pig.ts")).toMatch(/Only the default setup, \{.*"goal":20.*\}, was played/);
  expect(await check("pig.ts", "--setup", '{"goal":5}')).not.toContain("Only the default");
  expect(await check("tic-tac-toe")).not.toContain("Only the default");
});

test("a fault in a scene comes with no command to trace, since a trace does not show the scene", async () => {
  const { turnlog } = project({
    "game.ts": `import { ticTacToe } from "turnlog/games";
      export default { ...ticTacToe, scene: () => ({ status: "undefined to play" }) };`,
  });
  const { stdout } = await turnlog("check", "game.ts", "--runs", "1", "--seed", "1");
  expect(stdout).toContain("Broken law: legible");
  expect(stdout).not.toContain("turnlog trace");
});

test("a rule that throws is shown with the game's own frames, and without the changes of the step before", () => {
  const { turnlog } = workspace({
    "game.ts": `import { z } from "turnlog";
      import { rules } from "turnlog/kit";
      const g = rules({ state: { count: z.int() } });
      const added = g.event("added", { reduce(state) { if (++state.count > 1) throw new Error("Too many"); }, text: () => "One more." });
      const noted = g.event("noted", { text: () => "Noted." });
      const add = g.command("add", { effect(ctx) { ctx.emit(noted); ctx.emit(added); } });
      export default g.game({ name: "sum", rulesVersion: 1, players: 1, start: () => ({ count: 0 }), parts: { added, noted, add } });`,
  });
  const { stdout } = turnlog("check", "game.ts", "--runs", "1", "--seed", "1", "-o", "bug.jsonl");
  expect(stdout.match(/^ +at .*/gm)).toEqual([4, 6].map((line) => expect.stringContaining(`game.ts:${line}:`)));
  expect(stdout).not.toContain("Step 1 changed");
  const trace = turnlog("trace", "bug.jsonl", "--game", "game.ts", "--at", "1", "--command", '{"type":"add"}');
  expect(trace.stdout).toContain("▸ Noted.");
});
