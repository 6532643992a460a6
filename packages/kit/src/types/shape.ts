import type { z } from "@turnlog/engine";

/** Named schemas, as `z.object` takes them. */
export type Shape = Record<string, z.ZodType>;

/** An intersection as one object, which reads better in an error. */
export type Flat<T> = { [Key in keyof T]: T[Key] } & {};

// For an empty shape zod gives `Record<string, never>`, which nothing can be joined to.

/** What the rules see of a shape: every secret's value. */
export type Real<Fields extends Shape> = keyof Fields extends never
  ? Record<never, never>
  : z.output<z.ZodObject<Fields>>;

/** What a viewer sees of a shape: a hidden secret may be `null`. */
export type Seen<Fields extends Shape> = keyof Fields extends never
  ? Record<never, never>
  : z.input<z.ZodObject<Fields>>;

/** A command or an event as a record holds it. */
export type Typed<Name, Data> = Flat<{ type: Name } & Data>;
