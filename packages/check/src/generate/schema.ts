import { type JsonSchema, jsonSchemaOf, type Purpose, SchemaSampler, unlessItThrows } from "@turnlog/base";
import type { z } from "@turnlog/engine";
import fc from "fast-check";

const EXTRA_CHARACTERS = 12;

/** Values in the shape that a schema takes in, which fast-check can shrink. */
export function arbitraryOf(schema: z.ZodType, purpose: Purpose): fc.Arbitrary<unknown> {
  const root = jsonSchemaOf(schema);
  return fc.noBias(fc.gen()).map((draw) => {
    const int = (min: number, max: number): number => draw(fc.integer, { min, max });
    return new SchemaSampler(root, purpose, { int, text: (form) => draw(strings, form) }).sample(root);
  });
}

function strings(schema: JsonSchema): fc.Arbitrary<string> {
  const { format, minLength = 0, maxLength } = schema;
  if (format === "email") return fc.constantFrom("a@example.com", "b@example.org");
  const any = fc.string({
    minLength,
    maxLength: Math.min(maxLength ?? Number.POSITIVE_INFINITY, minLength + EXTRA_CHARACTERS),
  });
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
  // JSON Schema keeps no flags. Without "u", `\p{L}` would be read as the text "p{L}".
  const flags = /\\[pPu]\{|[^\0-\uffff]/u.test(pattern) ? "u" : "";
  // fast-check does not know every construct of a regular expression.
  return unlessItThrows(() => fc.stringMatching(new RegExp(pattern, flags)));
}
