import { isContainer, quote, sameJson, schemasWithin } from "@turnlog/base";
import { z } from "@turnlog/engine";
import type { Shape } from "../types/shape.ts";
import { isRef, isRefSchema, type Ref } from "./pieces.ts";

type Schema = z.core.$ZodType;

/** The fields of an event, or the arguments of pending work, that name pieces. */
export class RefFields {
  /** Those that are `Ref.nullable()`. */
  readonly nullable: readonly string[];
  readonly #plain: readonly string[];
  /** Those that have a `Ref` at any depth. */
  readonly #holders: readonly { readonly key: string; readonly schema: Schema; readonly need: string }[];

  /** `part` is the name of the event, the decision or the task. */
  constructor(part: string, fields: Shape) {
    const keysWhere = (test: (field: z.ZodType) => boolean) => Object.keys(fields).filter((key) => test(fields[key]));
    this.nullable = keysWhere((field) => field instanceof z.ZodNullable && isRefSchema(field.def.innerType));
    this.#plain = keysWhere(isRefSchema);
    this.#holders = keysWhere(holdsRef).map((key) => ({
      key,
      schema: fields[key],
      need: `"${part}" needs a piece in "${key}"`,
    }));
  }

  /** Cuts whole pieces down to their `Ref`s, in place. */
  trim(data: Record<string, unknown>): void {
    for (const { key, schema, need } of this.#holders) {
      const field = trimmed(schema, data[key], need);
      if (field !== undefined) data[key] = field;
    }
  }

  /** The pieces in the plain `Ref` fields, without which the work or the event's triggers make no sense. */
  subjectsOf(data: object): Ref[] {
    return this.#plain.map((key) => Reflect.get(data, key));
  }
}

function holdsRef(schema: Schema): boolean {
  return [...schemasWithin(schema)].some(isRefSchema);
}

/** A value with a `Ref` wherever its schema has one. If that is no piece, it throws `need`, or without it goes on. */
function trimmed(schema: Schema | null | undefined, value: unknown, need?: string): unknown {
  if (!schema) return value;
  if (isRefSchema(schema)) {
    if (isRef(value)) return { id: value.id, owner: value.owner };
    if (need === undefined) return value;
    throw new TypeError(`${need}, but got ${quote(value)}. For a piece that may be absent, use Ref.nullable().`);
  }
  if (!isContainer(value)) return value;
  const { def } = (schema as z.core.$ZodTypes)._zod;
  const withParts = (schemaOf: (key: string) => Schema | null | undefined): object => {
    if (Array.isArray(value)) return value.map((item, index) => trimmed(schemaOf(String(index)), item, need));
    return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, trimmed(schemaOf(key), part, need)]));
  };
  switch (def.type) {
    case "array":
      return withParts(() => def.element);
    case "tuple":
      return withParts((index) => def.items[Number(index)] ?? def.rest);
    case "record":
      return withParts(() => def.valueType);
    case "object":
      return withParts((key) => (Object.hasOwn(def.shape, key) ? def.shape[key] : def.catchall));
    case "union":
      return trimmedToFit(def.options, value);
    case "intersection":
      return trimmed(def.right, trimmed(def.left, value, need), need);
    case "lazy":
      return trimmed(def.getter(), value, need);
    case "pipe":
      return trimmed(def.in, value, need);
    default:
      return "innerType" in def ? trimmed(def.innerType, value, need) : value;
  }
}

/** A value that is just what an option declares stays whole. Any other is trimmed for the first that it then fits. */
function trimmedToFit(options: readonly Schema[], value: object): unknown {
  if (options.some((option) => sameJson(z.safeParse(option, value).data, value))) return value;
  for (const option of options.filter(holdsRef)) {
    const fitted = trimmed(option, value);
    if (z.safeParse(option, fitted).success) return fitted;
  }
  return value;
}
