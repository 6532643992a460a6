import type { z } from "zod";
import { isContainer } from "../json/path.ts";

/** What parsing can do to a value: nothing, fill in absent fields, or anything, so that twice differs from once. */
export type Alteration = "none" | "defaults" | "transforms";

type Schema = z.core.$ZodType;

const TRANSFORMING = new Set(["pipe", "transform", "catch", "success"]);
const DEFAULTING = new Set(["default", "prefault"]);

/** What a schema can do to any value. */
export function alterationOf(schema: Schema): Alteration {
  let alteration: Alteration = "none";
  for (const { _zod } of schemasWithin(schema)) {
    const { def } = _zod;
    if (TRANSFORMING.has(def.type) || ("coerce" in def && def.coerce) || def.checks?.some(rewrites))
      return "transforms";
    if (DEFAULTING.has(def.type)) alteration = "defaults";
  }
  return alteration;
}

/** A schema and all that it is made of. */
export function schemasWithin(schema: Schema): Set<Schema> {
  const parts = new Set([schema]);
  for (const whole of parts) for (const part of subschemasOf(whole)) parts.add(part);
  return parts;
}

/** What a schema of commands can do to those of one type. */
export type AlterationByType = (type: string) => Alteration;

const byCommandSchema = new WeakMap<Schema, AlterationByType | null>();

/** `null` if the schema alters no command at all, so that a simulation need not even ask. */
export function commandAlterations(schema: Schema): AlterationByType | null {
  let known = byCommandSchema.get(schema);
  if (known === undefined) {
    known = alterationOf(schema) === "none" ? null : alterationsByType(schema);
    byCommandSchema.set(schema, known);
  }
  return known;
}

function alterationsByType(schema: Schema): AlterationByType {
  const variants = variantsOf(schema).map((variant) => ({
    types: typesOfVariant(variant),
    alteration: alterationOf(variant),
  }));
  const altering = variants.filter(({ alteration }) => alteration !== "none");
  return (type) => {
    let found: Alteration = "none";
    for (const { types, alteration } of altering)
      if (found !== "transforms" && (types?.has(type) ?? true)) found = alteration;
    return found;
  };
}

/** The values of `type` that one variant takes, if it names them. A transform of the whole may also change its type. */
export function typesOfVariant({ _zod }: Schema): ReadonlySet<unknown> | undefined {
  return _zod.def.type === "object" ? _zod.propValues?.type : undefined;
}

/** The options of a union, or else the schema itself. */
export function variantsOf(schema: Schema): readonly Schema[] {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  return def.type === "union" && !def.checks?.some(rewrites) ? def.options.flatMap(variantsOf) : [schema];
}

// `trim`, `toLowerCase` and `overwrite` are checks that replace the value.
function rewrites(check: z.core.$ZodCheck<never>): boolean {
  return check._zod.def.check === "overwrite";
}

/** The schemas that one is directly made of. */
export function subschemasOf({ _zod: internals }: Schema): Schema[] {
  const { def } = internals;
  // A lazy schema keeps what its getter gave, so that a recursive one is met again and not made anew.
  if (def.type === "lazy" && "innerType" in internals) return [internals.innerType].filter(isSchema);
  const fields = "shape" in def && isContainer(def.shape) ? Object.values(def.shape) : [];
  return [...Object.values(def).flat(), ...fields].filter(isSchema);
}

function isSchema(value: unknown): value is Schema {
  return isContainer(value) && isContainer(value._zod) && typeof value._zod.run === "function";
}
