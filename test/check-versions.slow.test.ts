import { once } from "node:events";
import { mkdirSync, rmSync, symlinkSync } from "node:fs";
import { createInterface } from "node:readline";
import { expect, test } from "vitest";
import { copyOf, mutantsOf } from "./support/mutants.ts";
import { PIG, workspace } from "./support/turnlog.ts";

const GAME = `import { sides } from "./dice.ts";\n${PIG.replace("default(100)", "default(20)").replace("random.int(1, 6)", "random.int(1, sides)")}`;
const dice = (sides) => `export const sides: number = ${sides};\n`;
const QUICK = ["--seed", "1", "--runs", "20"];

test("--against git:REV takes the game and its imports from history, and leaves the work tree alone", () => {
  const { exec, write, path, json, turnlog } = workspace({
    "game/pig.ts": GAME,
    "game/dice.ts": 'export { sides } from "table";\n',
    "table/index.ts": dice(6),
    "table/package.json": '{ "main": "index.ts" }',
    ".gitignore": "node_modules\nmatches\n",
  });
  mkdirSync(path("node_modules"));
  symlinkSync(path("table"), path("node_modules/table"), "junction");
  const git = (...words) => exec("git", ["-c", "user.name=test", "-c", "user.email=test@example.com", ...words]).stdout;
  const against = (revision) => ["check", "game/pig.ts", "--against", `git:${revision}`, ...QUICK];
  git("init");
  git("add", ".");
  git("commit", "--no-gpg-sign", "-m", "Begin");
  expect(turnlog(...against("HEAD"))).toMatchObject({ status: 0, stdout: expect.stringContaining("No difference") });

  write("table/index.ts", dice(5));
  git("add", "table");
  const status = git("status", "--porcelain");
  const { failure, reproduce } = json(...against("HEAD"));
  expect(failure).toMatchObject({ law: "same-game", steps: 1, message: expect.stringContaining("in the other") });
  expect(reproduce).toContain("--against git:HEAD");
  expect([status, git("status", "--porcelain")]).toEqual(["M  table/index.ts\n", status]);
  expect(turnlog(...against("--all"))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("no such revision"),
  });
});

test("a pass names the lines that no run reached, with threads too", () => {
  const rules = `export interface Die {
  sides: number;
}
export const sides = 6;
export function check(face: number): void {
  // A comment is no code.
  if (face > (sides ?? 6)) {
    throw new Error("unreached");
  }
  if (face === 0) throw new Error("unreached");
}
export const unused = (): string => "unreached";
`;
  const game = GAME.replace("{ sides }", "{ check, sides }").replace(
    "if (face !== 1)",
    "check(face);\nif (face !== 1)",
  );
  const { json, turnlog } = workspace({ "pig.ts": game, "dice.ts": rules });
  const unreached = [8, 10, 12].map((line) => ({ file: "dice.ts", line }));
  expect(json("check", "pig.ts", ...QUICK, "--workers", "2").coverage.unreached).toEqual(unreached);
  expect(turnlog("check", "pig.ts", ...QUICK).stdout).toContain("dice.ts:8, 10, 12");
});

test("--watch checks on every save, the last failure first, and outlives a file that does not load", async () => {
  const game = GAME.replace("invariants: {", 'invariants: { "the die is fair": ({ pot }) => sides === 6 || pot < 8,');
  const { start, write } = workspace({ "pig.ts": game, "dice.ts": dice(5) });
  const child = start("check", "pig.ts", "--watch", "--json", ...QUICK);
  const reports = createInterface(child.stdout)[Symbol.asyncIterator]();
  const next = async () => JSON.parse((await reports.next()).value);
  const first = await next();
  expect(first).toMatchObject({ ok: false, failure: { law: "invariant: the die is fair" } });
  write("dice.ts", `${dice(5)}// Still wrong.`);
  expect(await next()).toMatchObject({ ok: false, runs: 0, failure: { record: first.failure.record } });
  write("dice.ts", "export const = ;");
  expect(String(await once(child.stderr, "data"))).toContain("syntax error");
  write("dice.ts", dice(6));
  expect(await next()).toMatchObject({ ok: true, runs: 20, coverage: { unreached: [] } });
  write("dice.ts", `${dice(6)}if (sides > 6) throw new Error();\n`);
  expect((await next()).coverage.unreached).toEqual([{ file: "dice.ts", line: 2 }]);
  child.kill("SIGINT");
  await once(child, "exit");
});

test("--watch notices a save in a folder that was removed and put back, as Git does on a switch of branches", async () => {
  const { start, write, path } = workspace({
    "pig.ts": GAME.replace("./dice.ts", "./parts/dice.ts"),
    "parts/dice.ts": dice(6),
  });
  const child = start("check", "pig.ts", "--watch", "--json", ...QUICK);
  const reports = createInterface(child.stdout)[Symbol.asyncIterator]();
  const next = async () => JSON.parse((await reports.next()).value);
  expect((await next()).ok).toBe(true);
  rmSync(path("parts"), { recursive: true });
  expect(String(await once(child.stderr, "data"))).toContain("dice.ts");
  write("parts/dice.ts", dice(6));
  expect((await next()).coverage.unreached).toEqual([]);
  write("parts/dice.ts", `${dice(6)}if (sides > 6) throw new Error();\n`);
  expect((await next()).coverage.unreached).toEqual([{ file: "parts/dice.ts", line: 2 }]);
  child.kill("SIGINT");
  await once(child, "exit");
});

test("reach saves the match that it finds, and exits 1 without one", () => {
  const { json, turnlog } = workspace();
  const { found, steps, record } = json("reach", "tic-tac-toe", "state.cells[4] == 1", "--seed", "1");
  expect([found, steps, json("show", record).state.cells[4]]).toEqual([true, 2, 1]);
  expect(turnlog("reach", "tic-tac-toe", "step > 9", "--runs", "5")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("Not reached"),
  });
});

test("a seeded sample of mutants is told from their original, and a copy is not", () => {
  const files = copyOf("titan-defense", "titanDefense");
  const { turnlog, write } = workspace(files);
  const compare = (...flags) =>
    turnlog("check", "game.ts", "--against", "titan-defense", "--seed", "1", ...flags).status;
  expect(compare("--runs", "6")).toBe(0);
  for (const mutant of mutantsOf(files["towers.ts"], "1").slice(0, 6)) {
    write("towers.ts", mutant);
    expect(compare(), mutant).toBe(1);
  }
});
