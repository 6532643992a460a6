import fc from "fast-check";
import { expect, test } from "vitest";
import { applyPatch, patchBetween } from "../src/json/patch.ts";

test("a patch turns any value into any other, whatever its keys", () => {
  const key = fc.constantFrom("a", "b", "", "a/b", "~1", "0", "length", "constructor", "__proto__");
  const { container } = fc.letrec((tie) => ({
    container: fc.oneof(fc.array(tie("value"), { maxLength: 4 }), fc.dictionary(key, tie("value"), { maxKeys: 3 })),
    value: fc.oneof({ maxDepth: 3 }, fc.constantFrom(1, 2, null), tie("container")),
  }));
  const throughJson = (value) => JSON.parse(JSON.stringify(value));
  const property = fc.property(container.map(throughJson), container.map(throughJson), (before, after) => {
    const patch = throughJson(patchBetween(before, after));
    expect(JSON.stringify(applyPatch(before, patch))).toBe(JSON.stringify(after));
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});
