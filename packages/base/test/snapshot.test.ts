import fc from "fast-check";
import { applyPatches } from "immer";
import { expect, test } from "vitest";
import { copy, frozenCopy } from "../src/json/copy.ts";
import { snapshot } from "../src/json/snapshot.ts";

const key = fc.constantFrom("a", "b", "0", "__proto__", "toString", "constructor", "length", '"`\n');
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(0, 1, null),
    fc.array(tie("value"), { maxLength: 3 }),
    fc.array(fc.tuple(key, fc.option(tie("value"), { nil: undefined })), { maxLength: 3 }).map(Object.fromEntries),
  ),
}));
const items = fc.array(value, { maxLength: 4 });
const partsOf = (whole) =>
  typeof whole === "object" && whole ? [whole, ...Object.values(whole).flatMap(partsOf)] : [];

test.each([copy, (original) => frozenCopy(original, "value")])(
  "a copy is whole, in order, and shares nothing",
  (make) => {
    const property = fc.property(items, (original) => {
      const copied = make(original);
      expect(JSON.stringify(copied)).toBe(JSON.stringify(original));
      expect(partsOf(copied).filter((part) => partsOf(original).includes(part))).toEqual([]);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
    expect(make({ zero: -0, list: [-0], absent: undefined })).toStrictEqual({ zero: 0, list: [0] });
  },
);

test("a snapshot equals the value, is frozen, and leaves the value alone", () => {
  const property = fc.property(items, items, (before, now) => {
    const frozen = snapshot(frozenCopy(before, "state"), now);
    expect(JSON.stringify(frozen)).toBe(JSON.stringify(now));
    expect(partsOf(frozen).filter((part) => !Object.isFrozen(part))).toEqual([]);
    expect(partsOf(now).filter(Object.isFrozen)).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
  expect(Object.keys(Object.prototype)).toEqual([]);
});

test("a snapshot shares what has not changed, and its patches lead from the last", () => {
  const before = frozenCopy({ map: [[1], [2]], units: [{ hp: 3 }, { hp: 5 }], gone: 1 }, "state");
  const now = { map: [[1], [2]], units: [{ hp: 3 }, { hp: 4 }], added: [] };
  let patches;
  const after = snapshot(before, now, (made) => {
    patches = made;
  });
  expect(after.map).toBe(before.map);
  expect(after.units[0]).toBe(before.units[0]);
  expect(patches).toContainEqual({ op: "replace", path: ["units", 1, "hp"], value: 4 });
  expect(applyPatches(before, patches)).toEqual(now);
  expect(snapshot(after, now)).toBe(after);
});
