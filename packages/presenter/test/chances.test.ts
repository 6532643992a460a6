import { collect } from "@turnlog/record/internal";
import { startMatch } from "turnlog";
import { lanterns } from "turnlog/games";
import { formatRecord, openTimeline } from "turnlog/record";
import { expect, test } from "vitest";
import { scanChances, swingsOf } from "../src/index.ts";

/** Its chances give away where every unit stands. */
const telling = {
  isCloser: () => true,
  chancesOf({ state }) {
    const chance = state.units.reduce((sum, { at }) => (sum * 97 + at) % 10_007, 0) / 10_007;
    return [chance, 1 - chance];
  },
};

test("a seat's chances do not depend on what it cannot see, and the public gets none", () => {
  const chancesOf = (rivalsSeed, viewer) => {
    const unitsOf = (seed, seat) => startMatch(lanterns, { seed }).state.units.filter(({ owner }) => owner === seat);
    const units = structuredClone([...unitsOf("1", 0), ...unitsOf(rivalsSeed, 1)]);
    const game = { ...lanterns, start: (setup, random) => ({ ...lanterns.start(setup, random), units }) };
    const match = startMatch(game, { seed: "1" });
    match.play(0, { type: "wait" });
    return collect(
      scanChances(openTimeline(game, { file: "match.jsonl", content: formatRecord(match) }), telling, viewer),
    );
  };
  expect(chancesOf("2", "all")).not.toEqual(chancesOf("3", "all"));
  expect(chancesOf("2", 0)).toHaveLength(2);
  expect(chancesOf("2", 0)).toEqual(chancesOf("3", 0));
  expect(chancesOf("2", "public")).toEqual([]);
});

test("the three largest swings up to a step are marked, for the side that gained or the only one", () => {
  const course = [0.5, 0.52, 0.9, 0.8, 0.2, 0.4, 1];
  const duel = course.map((chance, step) => ({ step, chances: [chance, 1 - chance] }));
  const marksOf = (forecasts, last) => swingsOf(forecasts, last).map(({ step, side }) => [step, side]);
  expect(marksOf(duel, 6)).toEqual([
    [2, 0],
    [4, 1],
    [6, 0],
  ]);
  expect(marksOf(duel, 1)).toEqual([]);
  expect(
    marksOf(
      course.map((chance, step) => ({ step, chances: [chance] })),
      4,
    ),
  ).toEqual([
    [2, 0],
    [3, 0],
    [4, 0],
  ]);
});
