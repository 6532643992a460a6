import { z } from "zod";
import { alterationOf, schemasWithin } from "./alteration.ts";

/** Compiling a schema takes as long as some thousand parses, which a short command would not earn back. */
export const PARSES_BEFORE_COMPILING = 200;

const PRIMITIVES = new Set([
  "string",
  "number",
  "boolean",
  "null",
  "literal",
  "enum",
  "never",
  "unknown",
  "any",
  "custom",
]);
const COMPOUNDS = new Set(["object", "array", "tuple", "record", "optional", "nullable", "default", "readonly"]);

const usage = new WeakMap<z.ZodType, { parses: number; parser: z.ZodType }>();

/** As `schema.safeParse`. A schema that is used often is compiled, which makes it about ten times as fast. */
export function safeParse<T>(schema: z.ZodType<T>, value: unknown): z.ZodSafeParseResult<T>;
export function safeParse(schema: z.ZodType, value: unknown): z.ZodSafeParseResult<unknown> {
  let used = usage.get(schema);
  if (!used) {
    used = { parses: 0, parser: schema };
    usage.set(schema, used);
  }
  if (++used.parses === PARSES_BEFORE_COMPILING) used.parser = compiled(schema);
  return used.parser.safeParse(value);
}

/** An answer must not depend on how often a schema was used, so any doubt leaves the schema as it is. */
function compiled(schema: z.ZodType): z.ZodType {
  if (z.config().jitless) return schema;
  // It gives back a recursive schema, whose parts may have no end.
  const faster = z.compile(schema);
  return faster !== schema && [...schemasWithin(schema)].every(compilesAlike) ? faster : schema;
}

// Compiled code may refuse what the schema accepts, and zod then asks the schema itself. That goes wrong only where a
// refusal leads to another answer, as in a union that tries its options in turn.
function compilesAlike(schema: z.core.$ZodType): boolean {
  const { def, version } = (schema as z.core.$ZodTypes)._zod;
  // Another copy of zod may mean something else by its internals.
  if (version !== z.core.version) return false;
  if (def.type !== "union") return PRIMITIVES.has(def.type) || COMPOUNDS.has(def.type);
  const isPrimitive = (option: z.core.$ZodType): boolean =>
    PRIMITIVES.has(option._zod.def.type) && alterationOf(option) === "none";
  return "discriminator" in def ? !("unionFallback" in def && def.unionFallback) : def.options.every(isPrimitive);
}
