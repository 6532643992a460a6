import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { project, ROOT } from "./support/turnlog.ts";

const gameFile = (context, more = "") => `
import { z } from "turnlog";
import { fromBoardgameIO } from "turnlog/boardgameio";

function take(${context}, count) {
  if (count > G.stones) return "INVALID_MOVE";
  console.log("taking", count);
  G.stones -= count;
}
const endIf = (${context}) => (G.stones === 0 ? { winner: ctx.currentPlayer } : undefined);
const nim = { name: "nim", setup: () => ({ stones: 7 }), turn: { maxMoves: 1 }, moves: { take }, endIf, ${more} };
export default fromBoardgameIO(nim, { moves: { take: z.tuple([z.int().min(1).max(3)]) } });
`;

function projectWith(library, source) {
  const space = project({ "nim.js": source });
  mkdirSync(space.path("node_modules"));
  symlinkSync(join(ROOT, "node_modules", library), space.path("node_modules/boardgame.io"));
  return space;
}

test.each([
  ["boardgame.io-0.49", "G, ctx"],
  ["boardgame.io", "{ G, ctx }"],
])("every tool works on a game of the project's own %s", async (library, context) => {
  const { turnlog, json, read, inProcessOfItsOwn } = projectWith(library, gameFile(context));
  const onRecord = async (command, ...args) => {
    const { status, stdout, stderr } = await turnlog(command, "nim.jsonl", ...args, "--game", "nim.js");
    expect(status, stdout + stderr).toBe(0);
    return stdout;
  };
  const { stdout } = inProcessOfItsOwn(
    "run",
    "nim.js",
    "--bots",
    "mcts:iterations=200,random",
    "--seed",
    "1",
    "-o",
    "nim.jsonl",
    "--json",
  );
  expect(JSON.parse(stdout).outcome).toEqual({ winners: [0] });
  expect(await onRecord("replay")).toContain("G.stones=4");
  expect(await onRecord("why", "G.stones")).toContain("7 → 4");
  expect(await onRecord("find", "state.G.stones == 4 && command.args[0] == 3")).toContain("G.stones=4");
  expect(await onRecord("trace", "--at", "1")).toContain("G.stones -= count");
  await onRecord("verify");
  await onRecord("fork", "--at", "1", "--bots", "random,random", "-o", "fork.jsonl");
  await onRecord("export", "-o", "nim.html");
  expect(read("nim.html")).toContain("<html");
  expect(await json("verify", "fork.jsonl", "--game", "nim.js")).toMatchObject({ ok: true });
  expect(await json("check", "nim.js", "--runs", "5", "--seed", "1")).toMatchObject({ ok: true });
});

test("a bot that searches says why it cannot play a game with playerView", async () => {
  const { turnlog } = projectWith("boardgame.io", gameFile("{ G, ctx }", "playerView: () => ({})"));
  expect(await turnlog("run", "nim.js", "--bots", "mcts,random")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("cannot search nim without cheating"),
  });
});

test("a project without boardgame.io is told to install it", () => {
  const { status, stderr } = project({ "nim.js": gameFile("{ G, ctx }") }).inProcessOfItsOwn("run", "nim.js");
  expect([status, stderr]).toEqual([2, expect.stringContaining("npm install boardgame.io")]);
});
