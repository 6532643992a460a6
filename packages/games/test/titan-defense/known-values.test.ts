import { readFileSync } from "node:fs";
import { given } from "turnlog/check";
import { titanDefense } from "turnlog/games";
import { expect, test } from "vitest";
import { endTurn, playOut } from "./stage.ts";

const cases = readFileSync(new URL("cases.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));

test.each(cases)("round %# of the original program: $name", ({ setup, commands, state }) => {
  const game = given(titanDefense, setup);
  for (const { player, command } of commands) game.when(command, player);
  game.thenState(state);
});

const GAMES = 300;
const MODEL_GAMES = 1000;

function winRate(choose, variant) {
  const outcomes = Array.from({ length: GAMES }, (_, seed) => playOut(choose, seed, { variant }));
  return outcomes.filter(({ winners }) => winners.length > 0).length / GAMES;
}

test.each(["standard", "extended"])("building nothing never wins the %s game", (variant) => {
  expect(winRate(() => endTurn, variant)).toBe(0);
});

test.each([
  ["standard", 0.998],
  ["extended", 0.55],
])("the scripted build order wins the %s game as often as in the model: %d", (variant, expected) => {
  const standardError = Math.sqrt(expected * (1 - expected) * (1 / GAMES + 1 / MODEL_GAMES));
  expect(Math.abs(winRate(titanDefense.bots.scripted({}), variant) - expected)).toBeLessThan(3 * standardError);
});
