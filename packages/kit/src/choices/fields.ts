import { type Choice, z } from "@turnlog/engine";
import { annotate, annotationOf, assertItem } from "../annotations.ts";
import type { Shape } from "../types/shape.ts";

/** A field made by `setOf` or `orderOf`. */
export type Many<Item> = z.ZodType<Item[], Item[]> & { readonly "~choice": "many" };

/** A field made by `amount`. */
export type Amount = z.ZodType<number, number> & { readonly "~choice": "amount" };

/** What each field may hold now. `count` is `min` and `max` at once; by default any number of items will do. */
export type Options<Fields extends Shape> = {
  readonly [Key in keyof Fields]: Fields[Key] extends Many<infer Item>
    ? { from: readonly Item[]; min?: number; max?: number; count?: number }
    : Fields[Key] extends Amount
      ? { min: number; max: number }
      : readonly z.output<Fields[Key]>[];
};

/** A field that takes some of a list, in no order. Its schema sorts it, so that a set has one form in a record. */
export function setOf<Item extends string | number | boolean>(item: z.ZodType<Item>): Many<Item>;
export function setOf(item: z.ZodType): z.ZodType {
  assertItem("setOf(…)", item);
  const sorting = z.array(item).overwrite((items) => sorted(items));
  return annotate(sorting, "choice", "set");
}

/** A field that takes some or all of a list, in an order. */
export function orderOf<Item extends string | number | boolean>(item: z.ZodType<Item>): Many<Item>;
export function orderOf(item: z.ZodType): z.ZodType {
  assertItem("orderOf(…)", item);
  return annotate(z.array(item), "choice", "order");
}

/** A field that takes a whole number in a range. */
export function amount(): Amount;
export function amount(): z.ZodType {
  return annotate(z.int(), "choice", "amount");
}

export function kindOf(field: z.ZodType): Choice["kind"] {
  return annotationOf<Choice["kind"]>(field, "choice") ?? "one";
}

/** Numbers by size, and anything else by its text. */
export function sorted<Item>(items: readonly Item[]): Item[] {
  return items.toSorted((left, right) => {
    if (typeof left === "number" && typeof right === "number") return left - right;
    return compareTexts(textOf(left), textOf(right));
  });
}

/** In the order of `<`, which V8 makes slowly on a text such as "Q♠". */
function compareTexts(left: string, right: string): number {
  const length = Math.min(left.length, right.length);
  for (let index = 0; index < length; index++) {
    const gap = left.charCodeAt(index) - right.charCodeAt(index);
    if (gap !== 0) return gap;
  }
  return left.length - right.length;
}

function textOf(item: unknown): string {
  return typeof item === "string" ? item : (JSON.stringify(item) ?? "");
}
