import { schemasWithin, typesOfVariant, variantsOf } from "@turnlog/base";
import type { z } from "zod";

const PRIMITIVES = new Set(["string", "number", "boolean", "null", "literal", "enum", "undefined", "template_literal"]);
const WRAPPERS = new Set(["optional", "nullable", "default", "readonly", "nonoptional", "union"]);

const bySchema = new WeakMap<z.ZodType, ReadonlySet<unknown>>();

/** The types of event whose schema can hold no list or object. */
export function flatEventTypes(schema: z.ZodType): ReadonlySet<unknown> {
  let types = bySchema.get(schema);
  if (!types) {
    types = findFlatTypes(schema);
    bySchema.set(schema, types);
  }
  return types;
}

function findFlatTypes(schema: z.ZodType): Set<unknown> {
  const variants = variantsOf(schema).map((variant) => ({ types: typesOfVariant(variant), isFlat: isFlat(variant) }));
  const isAlwaysFlat = (type: unknown): boolean =>
    variants.every(({ types, isFlat }) => isFlat || types?.has(type) === false);
  return new Set(variants.flatMap(({ types = [] }) => [...types]).filter(isAlwaysFlat));
}

function isFlat(variant: z.core.$ZodType): boolean {
  const [, ...parts] = Array.from(schemasWithin(variant), ({ _zod }) => _zod.def.type);
  const isPrimitive = (type: string): boolean => PRIMITIVES.has(type) || WRAPPERS.has(type) || type === "never";
  return variant._zod.def.type === "object" && parts.every(isPrimitive);
}
