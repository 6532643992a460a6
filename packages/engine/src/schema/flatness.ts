import { schemasWithin, typesOfVariant, variantsOf } from "@turnlog/base";
import type { z } from "zod";

const PRIMITIVES = new Set(["string", "number", "boolean", "null", "literal", "enum", "undefined", "template_literal"]);
const WRAPPERS = new Set(["optional", "nullable", "default", "readonly", "nonoptional", "union"]);

/** Which of a schema's commands or events can hold no list or object. */
interface Flatness {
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
  const isPrimitive = (type: string): boolean => PRIMITIVES.has(type) || WRAPPERS.has(type) || type === "never";
  return variant._zod.def.type === "object" && parts.every(isPrimitive);
}
