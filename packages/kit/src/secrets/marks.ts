import { z } from "@turnlog/engine";
import { annotate, annotationOf, assertItem } from "../annotations.ts";

/** A seat's number, from 0. */
export const Seat: z.ZodInt = annotate(z.int().min(0), "seat", true);

/** Whether a schema is `Seat`, or was made from it, as by `Seat.describe("victim")`. */
export function isSeatSchema(schema: z.core.$ZodType): boolean {
  return annotationOf(schema, "seat") === true;
}

/** A kind of thing that may be hidden, such as a card. Each member is a schema for one place or mention of one. */
export interface Secret<Item> {
  /** Its values, unmarked: for commands and memories. */
  readonly schema: z.ZodType<Item>;
  /**
   * A place that holds one face down. It is `null` to all but those named: `"owner"`, or a field around it that holds
   * a seat, a list of seats, a `Ref` for its owner, or `true` for everyone.
   */
  hidden(...to: string[]): z.ZodType<Item, Item | null>;
  /** A place that holds one face up. */
  readonly open: z.ZodType<Item, Item>;
  /** A public mention of one that lies elsewhere. */
  readonly named: z.ZodType<Item, Item>;
  /**
   * A public mention of one that lies in a zone, such as a card on offer that is still in a hand. `imagine` deals it
   * there. `seat` says whose zone: `"owner"`, or a field around it.
   */
  heldIn(zone: string, seat?: string): z.ZodType<Item, Item>;
}

/** Says who sees a value. A simultaneous decision's answers are `sealed`. */
export type Sight =
  | { readonly kind: "hidden"; readonly of: Secret<unknown>; readonly to: readonly string[] }
  | { readonly kind: "open" | "named"; readonly of: Secret<unknown> }
  | { readonly kind: "held"; readonly of: Secret<unknown>; readonly zone: string; readonly seat: string }
  | { readonly kind: "sealed"; readonly to: readonly string[] }
  | { readonly kind: "memory"; readonly blank: unknown };

/** The other marks say who owns what is inside: the index in a list, the seat that queued a frame, or a piece's owner. */
export type Annotation = Sight | { readonly kind: "perSeat" } | { readonly kind: "frame" } | { readonly kind: "piece" };

export function mark<Schema extends z.ZodType>(schema: Schema, note: Annotation): Schema {
  return annotate(schema, "sight", note);
}

export function markOf(schema: z.core.$ZodType): Annotation | undefined {
  return annotationOf<Annotation>(schema, "sight");
}

/** Declares a kind of secret. Wherever the state, an event or arguments hold one, they must say who sees it. */
export function secret<Item extends string | number | boolean>(schema: z.ZodType<Item>): Secret<Item>;
export function secret(schema: z.ZodType): Secret<unknown> {
  assertItem("secret(…)", schema);
  // zod's output type is what the rules see, and its input type is what viewers see.
  const of: Secret<unknown> = {
    schema,
    hidden: (...to) => mark(schema.nullable(), { kind: "hidden", of, to }),
    get open() {
      return mark(schema, { kind: "open", of });
    },
    get named() {
      return mark(schema, { kind: "named", of });
    },
    heldIn: (zone, seat = "owner") => mark(schema, { kind: "held", of, zone, seat }),
  };
  return of;
}

/** A list with one item for each seat. Inside it, `"owner"` is that seat. */
export function perSeat<Item extends z.ZodType>(item: Item): z.ZodArray<Item> {
  return mark(z.array(item), { kind: "perSeat" });
}

/** What its owner remembers, for a pool's `allows`. Others see and imagine `blank`, so rules must not read it. */
export function memory<Value>(schema: z.ZodType<Value>, blank: NoInfer<Value>): z.ZodType<Value, Value>;
export function memory(schema: z.ZodType, blank: unknown): z.ZodType {
  return mark(schema, { kind: "memory", blank });
}
