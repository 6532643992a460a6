import { schemasWithin, typesOfVariant, variantsOf } from "@turnlog/base";
import type { z } from "zod";

// An optional field is not among these: it may be `undefined`, which a copy leaves out.
const PRIMITIVES = ["string", "number", "boolean", "null", "literal", "enum", "template_literal", "never"];
const FLAT = new Set([...PRIMITIVES, "nullable", "readonly", "union"]);

/** Which of a schema's commands or events can hold no list, no object and no `undefined`. */
export interface Flatness {
  readonly types: ReadonlySet<unknown>;
  readonly areAll: boolean;
}

const bySchema = new WeakMap<z.ZodType, Flatness>();

export function flatnessOf(schema: z.ZodType): Flatness {
  let flatness = bySchema.get(schema);
  if (!flatness) {
    flatness = findFlatness(schema);
    bySchema.set(schema, flatness);
  }
  return flatness;
}

/** Whether a command or an event is of a flat type. */
export function isFlatIn({ areAll, types }: Flatness, tagged: { readonly type: unknown }): boolean {
  return areAll || types.has(tagged.type);
}

function findFlatness(schema: z.ZodType): Flatness {
  const variants = variantsOf(schema).map((variant) => ({ types: typesOfVariant(variant), isFlat: isFlat(variant) }));
  const isAlwaysFlat = (type: unknown): boolean =>
    variants.every(({ types, isFlat }) => isFlat || types?.has(type) === false);
  return {
    types: new Set(variants.flatMap(({ types = [] }) => [...types]).filter(isAlwaysFlat)),
    areAll: variants.every(({ isFlat }) => isFlat),
  };
}

function isFlat(variant: z.core.$ZodType): boolean {
  const [, ...parts] = Array.from(schemasWithin(variant), ({ _zod }) => _zod.def.type);
  return variant._zod.def.type === "object" && parts.every((type) => FLAT.has(type));
}
