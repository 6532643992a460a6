import { changesBetween } from "@turnlog/base";
import fc from "fast-check";
import { expect, test } from "vitest";
import { layOutJson } from "../src/reports/json-layout.ts";
import { joinShiftedLists } from "../src/reports/shifted-lists.ts";

test("a state's short lists and objects read across", () => {
  expect(layOutJson({ hands: [[2, 3], []], lead: { seat: 1 } })).toEqual([
    "{",
    '  "hands": [[2, 3], []],',
    '  "lead": {"seat": 1}',
    "}",
  ]);
});

test("a long list of numbers fills its rows", () => {
  const lines = layOutJson({ deck: Array.from({ length: 52 }, (_, card) => card) });
  expect(lines).toHaveLength(7);
  expect(lines.filter((line) => line.length > 80)).toEqual([]);
});

test("whatever its layout, a state is still the same JSON", () => {
  fc.assert(
    fc.property(fc.jsonValue({ depthSize: "large" }), (value) => {
      expect(JSON.stringify(JSON.parse(layOutJson(value).join("\n")))).toBe(JSON.stringify(value));
    }),
    { seed: 1 },
  );
});

const told = (before, after) =>
  joinShiftedLists(changesBetween(before, after)).map(({ path, before, after }) => [path, before, after]);

test("a card taken from a hand is one change", () => {
  expect(told({ hand: [5, 7, 8, 9], turn: 0 }, { hand: [5, 8, 9], turn: 1 })).toEqual([
    ["hand[1…3]", [7, 8, 9], [8, 9]],
    ["turn", 0, 1],
  ]);
});

test("a list that keeps its length keeps a change for each place", () => {
  expect(told({ scores: [0, 0] }, { scores: [3, 4] })).toEqual([
    ["scores[0]", 0, 3],
    ["scores[1]", 0, 4],
  ]);
});
