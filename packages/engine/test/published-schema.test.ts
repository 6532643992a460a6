import { validate } from "@turnlog/base";
import Ajv from "ajv/dist/2020.js";
import fc from "fast-check";
import { z } from "turnlog";
import { builtInGames } from "turnlog/games";
import { expect, test } from "vitest";
import { jsonSchemasOf } from "../src/schema/published.ts";

const Point = z.object({ x: z.int(), y: z.int().default(0) });
const Tree = z.object({
  x: z.int(),
  get y() {
    return z.array(Tree).optional();
  },
});
const EXACT = {
  object: Point,
  strict: z.strictObject({ x: z.int() }),
  loose: z.looseObject({ x: z.int() }),
  catchall: z.object({ x: z.int() }).catchall(z.string()),
  wrapped: z.array(Point.nullable().readonly()).max(2),
  described: Point.describe("a point").optional(),
  prefault: z.object({ x: Point.prefault({ x: 1 }) }),
  transformed: Point.transform(({ x }) => x),
  tagged: z.discriminatedUnion("x", [z.object({ x: z.literal(0) }), z.object({ x: z.literal(1), y: z.int() })]),
  union: z.union([z.string(), Point]),
  intersection: z.object({ x: z.int() }).and(z.object({ y: z.int() })),
  record: z.record(z.string(), Point),
  enumRecord: z.record(z.enum(["x", "y"]), z.int()),
  partialRecord: z.partialRecord(z.enum(["x", "y"]), z.int()),
  tuple: z.tuple([z.int(), z.string().optional()]),
  rest: z.tuple([z.int()], z.string()),
  recursive: Tree,
  ids: z.tuple([z.object({ x: z.int() }).meta({ id: "cards/a~b 100%" })]),
  letters: z.string().regex(/^\p{L}+$/u),
  length: z.string().min(2).max(2),
  numbers: z.number().gt(0).multipleOf(0.5),
  caught: z.object({ x: z.int().catch(0) }),
  anything: z.object({ x: z.unknown() }),
};
const INEXACT = {
  refined: Point.refine(({ x }) => x > 0),
  coerced: z.coerce.number(),
  preprocessed: z.preprocess(Number, z.int()),
  trimmed: z.string().trim().max(1),
  flagged: z.string().regex(/^a+$/i),
  piped: z.string().pipe(z.enum(["a"])),
};

const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom(0, 1, 1.5, null, true, "", "1", "a", "A", " a", "é将", "🦙", "🦙🦙"),
    fc.array(tie("value"), { maxLength: 3 }),
    fc.dictionary(fc.constantFrom("x", "y", "z"), fc.oneof(fc.constantFrom(0, 1), tie("value")), {
      noNullPrototype: true,
    }),
  ),
}));
const NESTED = [{ x: 1 }, { x: 1, z: 1 }].flatMap((point) => [[point], { x: point }, { x: 0, y: [point] }]);
const VALUES = [...fc.sample(value, { seed: 1, numRuns: 1500 }), ...NESTED];

function published(schema) {
  const json = jsonSchemasOf({ schemas: { setup: schema, command: schema, event: schema } });
  const [setup, event] = [json.setup, json.event].map((part) => new Ajv({ strict: false }).compile(part));
  return { setup, event, isMarked: JSON.stringify(json.setup).includes("$comment") };
}

test.each(Object.entries(EXACT))("the JSON Schema of %s accepts just what the engine does", (_, schema) => {
  const { setup, event, isMarked } = published(schema);
  expect(VALUES.filter((input) => setup(input) !== validate(schema, input).ok).slice(0, 3)).toEqual([]);
  expect(VALUES.filter((input) => event(input) !== schema.safeParse(input).success).slice(0, 3)).toEqual([]);
  expect([VALUES.some((input) => setup(input)), isMarked]).toEqual([true, false]);
});

test.each(Object.entries(INEXACT))("that of %s refuses nothing that the engine takes, and says so", (_, schema) => {
  const { setup, isMarked } = published(schema);
  expect(VALUES.filter((input) => validate(schema, input).ok && !setup(input)).slice(0, 3)).toEqual([]);
  expect(isMarked).toBe(true);
});

test.each(builtInGames)("$name's takes the default setup, and no unknown field", (game) => {
  const { setup } = published(game.schemas.setup);
  expect([setup({}), setup({ misspelt: 1 })]).toEqual([true, false]);
});
