import fc from "fast-check";
import { sameJson } from "turnlog";
import { expect, test } from "vitest";
import { ReplaySnapshots } from "../src/page/replay/snapshots.ts";
import { deltaBetween } from "../src/replay/delta.ts";

const stored = (value) => JSON.parse(JSON.stringify(value));
const json = fc.jsonValue({ maxDepth: 3, stringUnit: fc.constantFrom("0", "length", "__proto__") }).map(stored);

test("deltas rebuild every snapshot, in any order", () => {
  fc.assert(
    fc.property(fc.array(fc.record({ state: json }), { minLength: 1, maxLength: 150, size: "max" }), (all) => {
      const frames = all.slice(1).map((snapshot, step) => ({ delta: deltaBetween(all[step], snapshot) }));
      const snapshots = new ReplaySnapshots(stored({ start: all[0], frames }));
      return [...all.keys()].reverse().every((step) => sameJson(snapshots.at(step), stored(all[step])));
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
