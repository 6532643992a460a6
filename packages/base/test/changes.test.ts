import fc from "fast-check";
import { expect, test } from "vitest";
import { changesByItem, pairItems, sameJson } from "../src/index.ts";

const told = (before, after) =>
  changesByItem(before, after).map(({ path, before, after }) =>
    [path, ...[before, after].map((value) => JSON.stringify(value) ?? "-")].join(" "),
  );
const [a, b, c] = [..."abc"].map((id, index) => ({ id, hp: index }));

test.each([
  ["a piece that leaves", [a, b, c], [b, { ...c, hp: 9 }], ['[0] {"id":"a","hp":0} -', "[1].hp 2 9"]],
  ["a piece in the place of another", [a], [b], ['[0] {"id":"a","hp":0} -', '[0] - {"id":"b","hp":1}']],
  ["pieces that pass each other", [a, b], [b, a], ['[*].id ["a","b"] ["b","a"]']],
  ["a card that is played", [5, 7, 8, 9], [5, 8, 9], ["[1] 7 -"]],
  ["cards that are passed", [..."abcde"], [..."bde"], ['[0] "a" -', '[2] "c" -']],
  ["a card that is exchanged", [..."abc"], [..."bcd"], ['[0] "a" -', '[2] - "d"']],
  ["scores that rise", [1, 2, 3], [2, 3, 4], ["[0] 1 2", "[1] 2 3", "[2] 3 4"]],
  ["a move on a board", [null, "K", null, "Q"], ["K", null, null, "Q"], ['[0] null "K"', '[1] "K" null']],
  [
    "seats that pass a token",
    [{ has: true }, { has: false }],
    [{ has: false }, { has: true }],
    ["[0].has true false", "[1].has false true"],
  ],
  [
    "a unit without an id that leaves while another moves",
    [
      { name: "x", x: 1, y: 1 },
      { name: "y", x: 2, y: 2 },
    ],
    [{ name: "y", x: 1, y: 3 }],
    ['[0] {"name":"x","x":1,"y":1} -', "[0].x 2 1", "[0].y 2 3"],
  ],
])("%s", (_, before, after, expected) => {
  expect(told(before, after)).toEqual(expected);
});

test("every item is paired once, and lists that differ always have a change", () => {
  const item = [
    fc.nat(3),
    fc.constantFrom(..."abcdef"),
    fc.record({ id: fc.nat(6), n: fc.nat(2) }),
    fc.record({ m: fc.nat(3), n: fc.nat(2) }),
  ];
  const lists = fc.oneof(
    ...item.map((one) => fc.tuple(fc.array(one, { maxLength: 5 }), fc.array(one, { maxLength: 5 }))),
  );
  const holds = ([before, after]) => {
    const pairs = pairItems(before, after);
    expect(pairs.flatMap(({ to }) => to ?? [])).toEqual([...after.keys()]);
    expect(pairs.flatMap(({ from }) => from ?? []).sort()).toEqual([...before.keys()]);
    expect(changesByItem(before, after).length === 0).toBe(sameJson(before, after));
  };
  fc.assert(fc.property(lists, holds), { seed: 1, numRuns: 2000 });
});
