import { DefinitionError, type z } from "@turnlog/engine";

/** What the kit notes on a schema: who sees it, how it is chosen, that it is a seat or a piece, or whose `lastSeen` it is. */
type Key = "sight" | "choice" | "seat" | "piece" | "remembers";

// A note lives in zod's `def`, which `.describe()`, `.min()` and the like carry into their clones. A WeakMap would lose it.

export function annotate<Schema extends z.ZodType>(schema: Schema, key: Key, note: unknown): Schema {
  return schema.clone({ ...schema.def, [key]: note });
}

export function annotationOf<Note>(schema: z.core.$ZodType, key: Key): Note | undefined {
  return Reflect.get(schema._zod.def, key);
}

const CONTAINERS = ["object", "array", "tuple", "record"];

/** Items are told apart with `===`, which would take two equal objects for different ones. */
export function assertItem(call: string, schema: z.core.$ZodType): void {
  const { def } = (schema as z.core.$ZodTypes)?._zod ?? {};
  if (!def) throw new DefinitionError(`${call} takes a schema, such as z.enum(["J", "Q", "K"]).`);
  const kinds = def.type === "union" ? def.options.map((option) => option._zod.def.type) : [def.type];
  if (!kinds.some((kind) => CONTAINERS.includes(kind))) return;
  const advice = 'Give each thing a name or a number, such as "QH", and look its properties up in a table.';
  throw new DefinitionError(`${call} takes a schema of texts, numbers or booleans. ${advice}`);
}
