import { z } from "zod";
import { schemasWithin } from "../schema/alteration.ts";

/** Compiling a schema takes as long as some thousand parses, which a short command would not earn back. */
export const PARSES_BEFORE_COMPILING = 200;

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
  return faster === schema || [...schemasWithin(schema)].some(isDoubtful) ? schema : faster;
}

// Another copy of zod may mean something else by its internals. Compiled, a tuple with a rest judges a short list otherwise.
function isDoubtful({ _zod: { def, version } }: z.core.$ZodType): boolean {
  return version !== z.core.version || (def.type === "tuple" && "rest" in def && Boolean(def.rest));
}
