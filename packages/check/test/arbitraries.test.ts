import fc from "fast-check";
import { z } from "turnlog";
import { arbitraryMatch, arbitraryState, given } from "turnlog/check";
import { connectFour, goofspiel, ticTacToe, titanDefense } from "turnlog/games";
import { expect, test } from "vitest";
import { arbitraryOf } from "../src/generate/schema.ts";

test("matches are played to their end, from all of a game's setups", () => {
  const matches = fc.sample(arbitraryMatch(goofspiel), { seed: 1, numRuns: 30 });
  expect(matches.every((match) => match.outcome)).toBe(true);
  expect(new Set(matches.map((match) => JSON.stringify(match.setup))).size).toBe(goofspiel.setups.length);
});

test("a match stops at maxSteps", () => {
  const matches = fc.sample(arbitraryMatch(connectFour, { maxSteps: 4 }), { seed: 1, numRuns: 3 });
  expect(matches.map((match) => match.stepCount)).toEqual([4, 4, 4]);
});

test("the game's bot takes some matches to the last phase", () => {
  const matches = fc.sample(arbitraryMatch(titanDefense, { setup: {} }), { seed: 1, numRuns: 8 });
  expect(Math.max(...matches.map(({ state }) => state.phase))).toBe(10);
});

test("a failing match shrinks to a shortest one, and prints as its seed and moves", () => {
  const columnSixStaysLow = fc.property(arbitraryMatch(connectFour), ({ state }) => state.board[3 * 7 + 6] === -1);
  const [match] = fc.check(columnSixStaysLow, { seed: 1 }).counterexample;
  expect(match.steps.map(({ command }) => command.column)).toEqual([6, 6, 6]);
  expect(JSON.parse(fc.stringify(match))).toMatchObject({
    seed: match.seed,
    moves: [{ player: 0 }, { player: 1 }, { player: 0 }],
  });
});

test("states come from every depth, and shrink to the nearest that fails", () => {
  const marks = ({ cells }) => cells.filter((owner) => owner !== null).length;
  expect(new Set(fc.sample(arbitraryState(ticTacToe), { seed: 1, numRuns: 200 }).map(marks)).size).toBe(10);
  const [state] = fc.check(
    fc.property(arbitraryState(ticTacToe), ({ cells }) => cells[4] !== 1),
    { seed: 1 },
  ).counterexample;
  expect(marks(state)).toBe(2);
});

test("given starts from a state, or from the first one as a function changes it", () => {
  const first = given(ticTacToe).when({ type: "mark", cell: 4 }).state;
  for (const state of [first, () => first, (own) => void Object.assign(own, first)]) {
    given(ticTacToe, {}, { state }).when({ type: "mark", cell: 4 }).thenRefused("cell-taken");
  }
  expect(() => given(ticTacToe, {}, { state: {} })).toThrow("given needs a whole state");
});

test.each([
  z.string().regex(/^\p{L}+$/u),
  z
    .string()
    .regex(/^\p{Lu}[\p{Ll} ]*$/u)
    .min(20)
    .max(22),
  z.record(z.string().regex(/^\p{Script=Han}{2}$/u), z.int()),
  z.object({ rank: z.int().max(13) }).meta({ id: "cards/face" }),
])("setups are made for a field with a Unicode pattern, or with a slash in its id (%#)", (field) => {
  const schema = z.object({ field }).meta({ id: "my/setup" });
  const setups = fc.sample(arbitraryOf(schema, "setup"), { seed: 1, numRuns: 20 });
  expect(setups.filter((setup) => schema.safeParse(setup).success).length).toBeGreaterThanOrEqual(15);
});
