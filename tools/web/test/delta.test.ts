import fc from "fast-check";
import { expect, test } from "vitest";
import { sameJson } from "#engine";
import { deltaBetween } from "../src/delta.ts";
import { pictureSource } from "../src/page/pictures.ts";

const stored = (value) => JSON.parse(JSON.stringify(value));
const json = fc.jsonValue({ maxDepth: 3, stringUnit: fc.constantFrom("0", "length", "__proto__") }).map(stored);

test("deltas rebuild every picture, in any order", () => {
  fc.assert(
    fc.property(fc.array(json, { minLength: 1, maxLength: 150, size: "max" }), (pictures) => {
      const frames = pictures.slice(1).map((picture, step) => ({ delta: deltaBetween(pictures[step], picture) }));
      const pictureAt = pictureSource(stored({ start: pictures[0], frames }));
      return [...pictures.keys()].reverse().every((step) => sameJson(pictureAt(step), pictures[step]));
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("a delta holds only what changed", () => {
  const before = { cells: [{ x: 1, y: 2 }, { x: 5 }], status: "old" };
  expect(deltaBetween(before, { cells: [{ x: 1, y: 3 }] })).toEqual({
    cells: { 0: { y: [3] }, length: [1] },
    status: [],
  });
  expect(deltaBetween(before, stored(before))).toBeUndefined();
});
