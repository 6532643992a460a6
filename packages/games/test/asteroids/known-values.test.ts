import { createRandom } from "turnlog";
import { asteroids } from "turnlog/games";
import { expect, test } from "vitest";
import { playOut, wait } from "./stage.ts";

const GAMES = 600;
const STANDARD_ERRORS = 3;

function sample(choose, games) {
  const outcomes = Array.from({ length: games }, (_, seed) => playOut(choose, seed));
  return {
    destroyed: outcomes.filter(({ winners }) => winners.length === 0).length / games,
    meanScore: outcomes.reduce((total, { scores }) => total + scores[0], 0) / games,
  };
}

const dice = createRandom("pilot");

test.each([
  ["always waits", () => wait, { destroyed: 0.82, meanScore: 205, sd: 194 }],
  ["plays at random", ({ legal }) => dice.pick(legal), { destroyed: 0.863, meanScore: 1501, sd: 901 }],
])("a pilot who %s fares as in the model", (_, choose, model) => {
  const { destroyed, meanScore } = sample(choose, GAMES);
  const tolerance = (sd) => (STANDARD_ERRORS * sd) / Math.sqrt(GAMES);
  expect(Math.abs(destroyed - model.destroyed)).toBeLessThan(
    tolerance(Math.sqrt(model.destroyed * (1 - model.destroyed))),
  );
  expect(Math.abs(meanScore - model.meanScore)).toBeLessThan(tolerance(model.sd));
});

test("the scripted bot is never destroyed, and scores no less than the model's own", () => {
  const { destroyed, meanScore } = sample(asteroids.bots.scripted({}), 50);
  expect(destroyed).toBe(0);
  expect(meanScore).toBeGreaterThan(11_192);
});
