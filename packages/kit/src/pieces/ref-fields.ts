import { isContainer, quote, schemasWithin } from "@turnlog/base";
import { z } from "@turnlog/engine";
import type { Shape } from "../types/shape.ts";
import { isRef, isRefSchema, type Ref } from "./pieces.ts";

type Trim = (value: unknown) => unknown;

/** The fields of an event, or the arguments of pending work, that name pieces. */
export class RefFields {
  /** Those that are `Ref.nullable()`. */
  readonly nullable: readonly string[];
  readonly #plain: readonly string[];
  readonly #trims: readonly (readonly [key: string, trim: Trim])[];

  /** `part` is the name of the event, the decision or the task. */
  constructor(part: string, fields: Shape) {
    const entries = Object.entries(fields);
    const keysWhere = (test: (field: z.ZodType) => boolean) => Object.keys(fields).filter((key) => test(fields[key]));
    this.nullable = keysWhere((field) => field instanceof z.ZodNullable && isRefSchema(field.def.innerType));
    this.#plain = keysWhere(isRefSchema);
    this.#trims = entries.flatMap(([key, field]) => {
      const trim = trimOf(field, `"${part}" needs a piece in "${key}"`);
      return trim ? [[key, trim] as const] : [];
    });
  }

  /** Cuts whole pieces down to their `Ref`s, in place. */
  trim(data: Record<string, unknown>): void {
    for (const [key, trim] of this.#trims) data[key] = trim(data[key]);
  }

  /** The pieces in the plain `Ref` fields, without which the work or the event's triggers make no sense. */
  subjectsOf(data: object): Ref[] {
    return this.#plain.map((key) => Reflect.get(data, key));
  }
}

/** `undefined` for a schema that holds no `Ref`. */
function trimOf(schema: z.core.$ZodType, need: string): Trim | undefined {
  if (isRefSchema(schema)) {
    return (value) => {
      if (isRef(value)) return { id: value.id, owner: value.owner };
      throw new TypeError(`${need}, but got ${quote(value)}. For a piece that may be absent, use Ref.nullable().`);
    };
  }
  const { def } = (schema as z.core.$ZodTypes)._zod;
  if (def.type === "nullable" || def.type === "optional") {
    const trim = trimOf(def.innerType, need);
    return trim && ((value) => (value === null || value === undefined ? value : trim(value)));
  }
  if (def.type === "array") {
    const trim = trimOf(def.element, need);
    return trim && ((value) => (Array.isArray(value) ? value.map(trim) : value));
  }
  if (def.type === "tuple") {
    const trims = def.items.map((item) => trimOf(item, need));
    if (!trims.some(Boolean)) return undefined;
    return (value) => (Array.isArray(value) ? value.map((item, index) => trims[index]?.(item) ?? item) : value);
  }
  if (def.type !== "object" || ![...schemasWithin(schema)].some(isRefSchema)) return undefined;
  // Made on first use, since a schema may contain itself.
  let trims: (readonly [string, Trim | undefined])[] | undefined;
  return (value) => {
    if (!isContainer(value)) return value;
    trims ??= Object.entries(def.shape).map(([key, field]) => [key, trimOf(field, need)]);
    const trimmed = { ...value };
    for (const [key, trim] of trims) if (trim) trimmed[key] = trim(value[key]);
    return trimmed;
  };
}
