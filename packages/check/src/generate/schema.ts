import { isContainer, type JsonSchema, jsonSchemaOf, resolveReference, type Subschema } from "@turnlog/base";
import type { z } from "@turnlog/engine";
import fc from "fast-check";

/** A command is made to provoke, with odd numbers and optional fields. A setup is made to be modest and playable. */
export type Purpose = "command" | "setup";

/** Most ids, coordinates and counts lie this near to zero or to their least value. */
const NEAR = 12;
const FAR = 1000;
const MODEST = { least: 2, spread: 6 };
const MAX_NESTING = 6;
const EXTRA_ITEMS = 3;

/** Values in the shape that a schema takes in. Refinements are not known here, so some may still not fit it. */
export function arbitraryOf(schema: z.ZodType, purpose: Purpose): fc.Arbitrary<unknown> {
  const root = jsonSchemaOf(schema);
  const build = (part: Subschema, depth: number): fc.Arbitrary<unknown> => {
    if (typeof part !== "object" || depth > MAX_NESTING) return fc.constantFrom(null, 0, 1, "", true);
    const inner = (child: Subschema): fc.Arbitrary<unknown> => build(child, depth + 1);
    if (part.$ref) return inner(resolveReference(root, part.$ref));
    if (part.const !== undefined) return fc.constant(part.const);
    if (part.enum?.length) return fc.constantFrom(...part.enum);
    const options = part.anyOf ?? part.oneOf;
    if (options?.length) return fc.oneof(...options.map((option) => build(option, depth)));
    if (part.allOf && part.type !== "string") return fc.tuple(...part.allOf.map(inner)).map(merge);
    if (Array.isArray(part.type)) return fc.oneof(...part.type.map((type) => build({ ...part, type }, depth)));
    switch (part.type) {
      case "object":
        return objects(part, purpose, inner);
      case "array":
        // A recursive schema has to end somewhere, and an empty list is where it can.
        return depth >= MAX_NESTING - 1 && !part.minItems && !part.prefixItems
          ? fc.constant([])
          : arrays(part, purpose, inner);
      case "integer":
      case "number":
        return numbers(part, purpose);
      case "string":
        return strings(part);
      case "boolean":
        return fc.boolean();
      case "null":
        return fc.constant(null);
      default:
        return inner(undefined);
    }
  };
  return build(root, 0);
}

function merge(values: readonly unknown[]): unknown {
  return values.every(isContainer) ? Object.assign({}, ...values) : values[0];
}

function objects(
  schema: JsonSchema,
  purpose: Purpose,
  inner: (part: Subschema) => fc.Arbitrary<unknown>,
): fc.Arbitrary<unknown> {
  const { properties, propertyNames, additionalProperties, required = [] } = schema;
  if (!properties && required.length === 0) {
    const keys = inner(propertyNames ?? { type: "string" }).map(String);
    return fc.dictionary(keys, inner(additionalProperties), { maxKeys: EXTRA_ITEMS, noNullPrototype: true });
  }
  const names = purpose === "setup" ? required : [...required, ...Object.keys(properties ?? {})];
  const fields = Object.fromEntries(names.map((name) => [name, inner(properties?.[name] ?? additionalProperties)]));
  return fc.record(fields, { requiredKeys: required, noNullPrototype: true });
}

function arrays(
  schema: JsonSchema,
  purpose: Purpose,
  inner: (part: Subschema) => fc.Arbitrary<unknown>,
): fc.Arbitrary<unknown> {
  const { prefixItems, items, maxItems = Number.POSITIVE_INFINITY } = schema;
  if (prefixItems) return fc.tuple(...prefixItems.map(inner));
  const minLength = schema.minItems ?? (purpose === "setup" ? Math.min(MODEST.least, maxItems) : 0);
  const maxLength = Math.min(maxItems, minLength + EXTRA_ITEMS);
  return fc.array(inner(Array.isArray(items) ? items[0] : items), { minLength, maxLength });
}

function numbers(schema: JsonSchema, purpose: Purpose): fc.Arbitrary<number> {
  const { minimum, maximum, exclusiveMinimum: above, exclusiveMaximum: below } = schema;
  const least = typeof above === "number" ? above : (minimum ?? Number.MIN_SAFE_INTEGER);
  const most = typeof below === "number" ? below : (maximum ?? Number.MAX_SAFE_INTEGER);
  // A range too narrow for whole numbers, such as a chance, is gone through in tenths.
  const unit = schema.multipleOf ?? (schema.type === "number" && most - least <= 1 ? (most - least || 1) / 10 : 1);
  const min = typeof above === "number" ? Math.floor(least / unit) + 1 : Math.ceil(least / unit);
  const max = Math.max(min, typeof below === "number" ? Math.ceil(most / unit) - 1 : Math.floor(most / unit));
  const within = (from: number, to: number): fc.Arbitrary<number> => {
    const low = Math.min(max, Math.max(min, from));
    return fc.integer({ min: 0, max: Math.min(max - low, to - from) }).map((offset) => (low + offset) * unit || 0);
  };
  if (purpose === "setup")
    return within(min >= 1 ? min : MODEST.least, (min >= 1 ? min : MODEST.least) + MODEST.spread);
  const bounds = [min, max]
    .filter((bound) => Math.abs(bound) < Number.MAX_SAFE_INTEGER / 2)
    .map((bound) => bound * unit);
  return fc.oneof(
    { weight: 12, arbitrary: within(0, NEAR) },
    { weight: 2, arbitrary: within(-NEAR, NEAR) },
    { weight: 2, arbitrary: within(0, FAR) },
    { weight: 1, arbitrary: fc.constantFrom(...bounds, 0) },
    { weight: schema.type === "number" ? 2 : 0, arbitrary: within(0, NEAR).map((whole) => whole + unit / 2) },
  );
}

function strings(schema: JsonSchema): fc.Arbitrary<string> {
  const { format, minLength = 0, maxLength } = schema;
  if (format === "email") return fc.constantFrom("a@example.com", "b@example.org");
  const any = fc.string({ minLength, maxLength: Math.min(maxLength ?? Number.POSITIVE_INFINITY, minLength + NEAR) });
  // Of several patterns, a text that is made for one may fit the others too.
  const patterns = [schema, ...(schema.allOf ?? [])].flatMap(({ pattern }) => pattern ?? []);
  if (patterns.length === 0) return any;
  const toLength = (text: string): string => {
    const points = Array.from(text).slice(0, maxLength);
    return points.join("") + (points.at(-1) ?? "").repeat(Math.max(0, minLength - points.length));
  };
  return fc.oneof(...patterns.map((pattern) => matching(pattern)?.map(toLength) ?? any));
}

function matching(pattern: string): fc.Arbitrary<string> | undefined {
  try {
    // JSON Schema keeps no flags. Without "u", `\p{L}` would be read as the text "p{L}".
    return fc.stringMatching(new RegExp(pattern, /\\[pPu]\{|[^\0-\uffff]/u.test(pattern) ? "u" : ""));
  } catch {
    // fast-check does not know every construct of a regular expression.
    return undefined;
  }
}
