import { parseSpec, splitBots } from "@turnlog/bots/internal";
import { connectFour, kuhnPoker, titanDefense } from "turnlog/games";
import { expect, test } from "vitest";
import { loadBots } from "../src/bots/load.ts";

test.each([
  ["mcts, random", ["mcts", "random"]],
  ["mcts:iterations=5,depth=2,random", ["mcts:iterations=5,depth=2", "random"]],
  ["exec:python3 bot.py --n=2,mcts:ms=5", ["exec:python3 bot.py --n=2", "mcts:ms=5"]],
  ["exec:bot '1,2' \"3,4\",greedy", ["exec:bot '1,2' \"3,4\"", "greedy"]],
  ["random,ana's bot.ts,greedy", ["random", "ana's bot.ts", "greedy"]],
])("--bots %s", (text, specs) => {
  expect(splitBots(text)).toEqual(specs);
});

test("options are numbers, booleans or text, and a drive's colon starts none", () => {
  expect(parseSpec("C:\\bots\\a.ts:n=-1.5,bold=true,style=calm")).toEqual({
    kind: "named",
    name: "C:\\bots\\a.ts",
    options: { n: -1.5, bold: true, style: "calm" },
  });
});

test.each([
  ["rollout:base=money,playouts=8", { base: "money", playouts: 8 }],
  ['rollout:base="mcts:iterations=5,depth=2",playouts=8', { base: "mcts:iterations=5,depth=2", playouts: 8 }],
  [`planner:ms=5:base='rollout:base="a.ts:n=1"'`, { ms: 5, base: 'rollout:base="a.ts:n=1"' }],
  ['a.ts:name="Ana",base=it\'s', { name: '"Ana"', base: "it's" }],
])("%s has the options %j", (text, options) => {
  expect(splitBots(text)).toEqual([text]);
  expect(parseSpec(text).options).toEqual(options);
});

test("one spec fills every seat, and none means the game's default bot", async () => {
  expect((await loadBots(connectFour, ["greedy"], 2)).names).toEqual(["greedy", "greedy"]);
  expect((await loadBots(connectFour, undefined, 2)).names).toEqual(["random", "random"]);
  expect((await loadBots(titanDefense, undefined, 1)).names).toEqual(["scripted"]);
});

test.each([
  ["mtcs", 'Did you mean "mcts"?'],
  ["mcts:500", "mcts:iterations=500"],
  ["random:depth=1", 'no option "depth"'],
  ["constructor", 'There is no bot "constructor"'],
  ["rollout:base=mtcs", 'Did you mean "mcts"?'],
  ["rollout:base=mcts:iterations=5", `goes in quotes that the shell keeps: 'rollout:base="mcts:iterations=50"'`],
  ['planner:base="mcts:iterations=0"', "whole number from 1, not 0"],
  ["planner:base=exec:python3 bot.py", "cannot be a base"],
  ["planner:base=./missing.ts", "there is no such file"],
  ["bot.py", "exec:python3"],
  ["exec:", "needs a command"],
  ["random,random,random", "2 seats, but --bots names 3"],
])("--bots %s is refused", async (text, message) => {
  await expect(loadBots(connectFour, splitBots(text), 2)).rejects.toThrow(message);
});

test("search is refused before the match if the game cannot be imagined", async () => {
  await expect(loadBots({ ...kuhnPoker, imagine: undefined }, ["mcts"], 2)).rejects.toThrow('"imagine"');
});
