import { PARSES_BEFORE_COMPILING, safeParse } from "@turnlog/base";
import fc from "fast-check";
import { z } from "turnlog";
import { expect, onTestFinished, test } from "vitest";

const KEYS = ["type", "a", "b", "0", "constructor", "__proto__", 'q"\n'];
const key = fc.constantFrom(...KEYS);
const atom = fc.constantFrom(
  0,
  -0,
  1,
  2,
  1.5,
  -1,
  2 ** 53,
  Number.NaN,
  "",
  "a",
  " b ",
  "1",
  "😀",
  true,
  null,
  undefined,
);
const { anything } = fc.letrec((tie) => ({
  anything: fc.oneof(
    { maxDepth: 2 },
    atom,
    fc.array(tie("anything"), { maxLength: 2 }),
    fc.array(fc.tuple(key, tie("anything")), { maxLength: 3 }).map(Object.fromEntries),
  ),
}));

/** A schema, with the source that made it, and values that mostly fit it. */
const sample = (make, fitting, ...parts) => ({
  schema: make(...parts.map((part) => part.schema)),
  values: fc.oneof({ weight: 6, arbitrary: fitting }, { weight: 1, arbitrary: anything }),
  toString: () => `(${make})(${parts.join(", ")})`,
});

const LEAVES = [
  () => z.int().min(0).max(2),
  () => z.number().multipleOf(0.5),
  () => z.coerce.number(),
  () => z.string().trim().min(1).max(1),
  () => z.string().regex(/a/g),
  () => z.enum(["a", "1"]),
  () => z.literal([1, "a", null]),
  () => z.boolean(),
  () => z.unknown(),
  () => z.json(),
];

const WRAPPERS = [
  (inner) => inner.optional(),
  (inner) => inner.exactOptional(),
  (inner) => inner.nullable(),
  (inner) => inner.nonoptional(),
  (inner) => inner.default(1),
  (inner) => inner.default(() => []),
  (inner) => inner.prefault("a"),
  (inner) => inner.catch(0),
  (inner) => inner.readonly(),
  (inner) => inner.refine((value) => value !== 1, "Not one."),
  (inner) => inner.transform((value) => [value]),
  (inner) => z.preprocess((value) => value ?? 0, inner),
  (inner) => z.lazy(() => inner),
];

const OBJECTS = [
  (a, b) => z.object({ a, b }),
  (a, b) => z.strictObject({ b, a }),
  (a, b) => z.looseObject({ a, b }),
  (a, b) => z.object({ a, b }).partial(),
  (a, b) => z.object({ a }).catchall(b),
  (a, b) => z.object({ constructor: a, 0: b }),
  (a, b) => z.object({ a }).and(z.object({ b })),
  (a) => z.record(z.string(), a),
  (a) => z.record(z.enum(["a", "b"]), a),
  (a) => z.partialRecord(z.enum(["a", "b"]), a),
  (a, b) => z.discriminatedUnion("type", [z.object({ type: z.literal("a"), a }), z.object({ type: z.literal(1), b })]),
];

const LISTS = [(a) => z.array(a).max(2), (a, b) => z.tuple([a, b]), (a, b) => z.tuple([a], b)];

const { samples } = fc.letrec((tie) => {
  const of = (makers, fitting) =>
    fc.tuple(fc.constantFrom(...makers), tie("samples"), tie("samples")).map(([make, a, b]) => {
      return sample(make, fitting(a.values, b.values), a, b);
    });
  const fields = (a, b) => fc.record({ b, type: fc.constantFrom("a", 1), a }, { requiredKeys: [] });
  return {
    samples: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(...LEAVES).map((make) => sample(make, atom)),
      of(WRAPPERS, (a) => a),
      of(OBJECTS, fields),
      of(LISTS, (a, b) => fc.oneof(fc.tuple(a), fc.tuple(a, b))),
      of([(a, b) => a.or(b), (a, b) => z.xor([a, b])], fc.oneof),
    ),
  };
});

/** Unlike a comparison of values, this tells the order of keys, which a record's bytes depend on. */
function outcomeOf(parse) {
  try {
    const { data, error } = parse();
    return fc.stringify(error ? error.issues : { data });
  } catch (error) {
    return String(error);
  }
}

function wearIn(schema) {
  for (let count = 0; count < PARSES_BEFORE_COMPILING; count++) outcomeOf(() => safeParse(schema, 0));
}

test("a schema gives the same answers however often it has been used", () => {
  let accepted = 0;
  const property = fc.property(samples, fc.integer(), ({ schema, values }, seed) => {
    wearIn(schema);
    for (const value of fc.sample(values, { seed, numRuns: 20 })) {
      const expected = outcomeOf(() => schema.safeParse(value));
      expect(
        outcomeOf(() => safeParse(schema, value)),
        fc.stringify(value),
      ).toBe(expected);
      if (expected.startsWith('{"data"')) accepted++;
    }
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
  expect(accepted).toBeGreaterThan(500);
});

test("so do unions whose options zod compiles otherwise, and a schema without an end", () => {
  const endless = () => z.object({ next: z.lazy(endless).optional() });
  for (const [schema, value] of [
    [z.tuple([z.unknown()], z.int()).or(z.array(z.int())), []],
    [
      z
        .strictObject({ a: z.int() })
        .and(z.strictObject({ b: z.int() }))
        .or(z.object({ a: z.int() })),
      { a: 0, b: 1 },
    ],
    [z.success(z.literal(0).or(z.int().max(2))).or(z.any()), 2 ** 53],
    [endless(), { next: { next: {} } }],
  ]) {
    wearIn(schema);
    expect(safeParse(schema, value)).toStrictEqual(schema.safeParse(value));
  }
});

test("a default is made anew for each value", () => {
  const schema = z.object({ made: z.array(z.int()).default(() => []), given: z.array(z.int()).default([]) });
  wearIn(schema);
  for (const list of Object.values(safeParse(schema, {}).data)) list.push(1);
  expect(safeParse(schema, {}).data).toEqual({ made: [], given: [] });
});

test.each([
  [false, 2],
  [true, 1],
])("with jitless set to %s, a refused value is judged %d times, as only compiled code asks twice", (jitless, times) => {
  z.config({ jitless });
  onTestFinished(() => void z.config({ jitless: false }));
  let asked = 0;
  const schema = z.string().refine(() => ++asked < 0);
  wearIn(schema);
  expect([safeParse(schema, "a").success, asked]).toEqual([false, times]);
});
