import fc from "fast-check";
import { expect, test } from "vitest";
import { layOutJson } from "../src/reports/json-layout.ts";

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
