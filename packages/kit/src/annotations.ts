import type { z } from "@turnlog/engine";

/** What the kit notes on a schema: who sees it, how it is chosen, or that it is a seat. */
type Key = "sight" | "choice" | "seat";

// A note lives in zod's `def`, which `.describe()`, `.min()` and the like carry into their clones. A WeakMap would lose it.

export function annotate<Schema extends z.ZodType>(schema: Schema, key: Key, note: unknown): Schema {
  return schema.clone({ ...schema.def, [key]: note });
}

export function annotationOf<Note>(schema: z.core.$ZodType, key: Key): Note | undefined {
  return Reflect.get(schema._zod.def, key);
}
