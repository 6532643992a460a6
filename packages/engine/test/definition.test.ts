import pig from "@turnlog/fixtures/pig";
import { toy } from "@turnlog/fixtures/toy";
import { DefinitionError, defineGame, startMatch, z } from "turnlog";
import { expect, test } from "vitest";

test.each([
  [{ reduce: undefined }, 'The game "pig" is missing "reduce": a function, (state, event) => void.'],
  [{ rulesVersion: "1" }, 'needs "rulesVersion" to be a whole number from 1'],
  [{ schemas: { setup: z.object({}) } }, "three zod schemas"],
  [{ name: "../pig" }, 'needs "name" to be a name of letters'],
  [{ veiw: () => ({}) }, 'unknown member "veiw". Did you mean "view"?'],
  [{ refuse: undefined, refuses: () => {} }, 'Did you mean "refuse"?'],
  [{ refuse: undefined, anytime: ["hold"] }, 'needs "refuse", since legal does not list every "hold"'],
  [{ invariants: [() => true] }, "an object of named functions"],
  [{ resolve: async () => {} }, 'has an async "resolve". Rules are synchronous.'],
])("a definition with %j is refused", (fault, message) => {
  expect(() => defineGame({ ...pig, ...fault })).toThrow(DefinitionError);
  expect(() => defineGame({ ...pig, ...fault })).toThrow(message);
});

const Item = z.union([z.enum(["axe", "bow"]), z.object({ kind: z.string(), power: z.int().min(0) })]);
const setup = z.object({
  mode: z.enum(["quick", "long"]).optional(),
  units: z.array(z.object({ item: Item })).default([]),
});
const nested = defineGame({ ...pig, schemas: { ...pig.schemas, setup } });

test.each([
  [{ Mode: "quick" }, 'Mode: no such field. Did you mean "mode"?'],
  [{ colour: 1 }, "colour: no such field. The fields are: mode, units."],
  [{ mode: "quik" }, 'mode: "quik" is not known. Did you mean "quick"?'],
  [{ units: [{}] }, "units[0].item: missing"],
  [{ units: [{ item: "ax" }] }, 'units[0].item: "ax" is not known. Did you mean "axe"?'],
  [{ units: [{ item: { kind: "a", powr: 1 } }] }, 'units[0].item.powr: no such field. Did you mean "power"?'],
  [{ units: [{ item: { kind: "a", power: -1 } }] }, "units[0].item.power: too small"],
  [[], "Bad setup: expected object, received array"],
])("the setup %j is explained, even where its schema would drop a field", (bad, message) => {
  expect(() => startMatch(nested, { setup: bad })).toThrow(message);
});

test("without refuse, what legal does not list is refused, also in a variant with another legal", () => {
  const game = defineGame({ ...pig, refuse: undefined });
  const answerTo = (rules, type) => startMatch(rules).play(0, { type }).refusal?.code;
  expect(["roll", "hold"].map((type) => answerTo(game, type))).toEqual([undefined, "not-legal"]);
  const variant = { ...game, legal: () => [{ type: "hold" }] };
  for (const rules of [variant, defineGame(variant)]) expect(answerTo(rules, "roll")).toBe("not-legal");
});

test("without refuse, a listed command is known after its defaults", () => {
  const command = z.strictObject({ type: z.literal("roll"), dice: z.int().default(1) });
  const match = startMatch(defineGame({ ...pig, refuse: undefined, schemas: { ...pig.schemas, command } }));
  expect([2, 1].map((dice) => match.play(0, { type: "roll", dice }).ok)).toEqual([false, true]);
});

test.each([
  [{ reward: 5 }, 'needs "reward" to be a function'],
  [{ reveal: [] }, 'unknown member "reveal". Did you mean "reveals"?'],
  [{ howToPlay: "Roll." }, 'needs "howToPlay" to be a list'],
])("every member is checked at load: %j", (members, message) => {
  expect(() => toy(members)).toThrow(message);
});
