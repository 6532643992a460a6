import { checkGame } from "turnlog/check";
import { builtInGames } from "turnlog/games";
import { expect, test } from "vitest";

test.for(builtInGames)("$name keeps every law", async (game) => {
  const { coverage, warnings } = await checkGame(game, { seed: "laws", runs: 16, maxSteps: 300 });
  expect(warnings).toEqual([]);
  expect(coverage.finished).toBeGreaterThan(0);
});
