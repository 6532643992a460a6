import type { Choice } from "@turnlog/engine";
import { sorted } from "../choices/fields.ts";
import { distinct } from "../multiset.ts";
import { anyValue } from "./search.ts";
import type { FieldActions } from "./vocabulary.ts";

/** One way on from the actions taken so far, within one field. */
interface Branch {
  readonly action: number;
  /** Visits the field's values that lie this way, until `visit` returns true. Returns whether it did. */
  some(visit: (value: unknown) => boolean): boolean;
}

/** A field's value and how many actions it took, or else the ways on. With none, the actions fit no option. */
export type Parsed = { readonly value: unknown; readonly length: number } | Branch[];

/** The actions for a field's value. */
export function spellField(field: FieldActions, choice: Choice, value: unknown): readonly number[] {
  const among = choice.kind === "amount" ? [] : choice.from;
  if (choice.kind === "one" || !Array.isArray(value)) return field.spell(value, among);
  return [...value.flatMap((item) => field.spell(item, among)), field.done];
}

/** Reads a field's value from the start of some actions. */
export function readField(field: FieldActions, choice: Choice, taken: readonly number[]): Parsed {
  if (choice.kind === "one") return readOne(field, choice.from, choice.from, taken);
  return choice.kind === "amount" ? readAmount(field, choice, taken) : readList(field, choice, taken);
}

function readOne(
  field: FieldActions,
  values: readonly unknown[],
  among: readonly unknown[],
  taken: readonly number[],
): Parsed {
  const branches: Branch[] = [];
  for (const value of values) {
    const spelling = field.spell(value, among);
    if (!spelling.every((action, index) => index >= taken.length || action === taken[index])) continue;
    if (spelling.length <= taken.length) return { value, length: spelling.length };
    branches.push({ action: spelling[taken.length], some: (visit) => visit(value) });
  }
  return branches;
}

/** The items of a set may be picked in any order. */
function readList(field: FieldActions, choice: Choice & { kind: "set" | "order" }, taken: readonly number[]): Parsed {
  const { kind, from, min, max } = choice;
  const items: unknown[] = [];
  const listWith = (more: readonly unknown[]): unknown[] =>
    kind === "set" ? sorted([...items, ...more]) : [...items, ...more];
  for (let at = 0; ; ) {
    const canEnd = items.length >= min;
    if (taken[at] === field.done) return canEnd ? { value: listWith([]), length: at + 1 } : [];
    const rest = items.reduce<readonly unknown[]>(withoutOne, from);
    const item = readOne(field, items.length < max ? distinct(rest) : [], from, taken.slice(at));
    if (!Array.isArray(item)) {
      items.push(item.value);
      at += item.length;
      continue;
    }
    const someAfter = (next: unknown, visit: (value: unknown) => boolean): boolean => {
      const [others, count] = [withoutOne(rest, next), items.length + 1];
      const tails = { kind, from: others, min: Math.max(0, min - count), max: max - count };
      return anyValue(tails, (tail) => visit(listWith([next].concat(tail))));
    };
    const branches = item.map(
      ({ action, some }): Branch => ({ action, some: (visit) => some((next) => someAfter(next, visit)) }),
    );
    if (canEnd && at === taken.length) branches.push({ action: field.done, some: (visit) => visit(listWith([])) });
    return branches;
  }
}

/** It keeps the order, so that a sorted list stays so. */
function withoutOne(items: readonly unknown[], item: unknown): unknown[] {
  return items.toSpliced(items.indexOf(item), 1);
}

/** A range may hold millions, so it is never listed: the numbers that begin with some digits are a few ranges. */
function readAmount(field: FieldActions, { min, max }: Choice & { kind: "amount" }, taken: readonly number[]): Parsed {
  const [minus, , end] = field.spell(-1, []);
  const numerals = new Map([..."0123456789"].map((digit) => [field.spell(Number(digit), [])[0], digit])).set(
    minus,
    "-",
  );
  const isAllowed = (text: string): boolean =>
    String(Number(text)) === text && Number(text) >= min && Number(text) <= max;
  const length = taken.includes(end) ? taken.indexOf(end) : taken.length;
  const text = taken
    .slice(0, length)
    .map((action) => numerals.get(action) ?? "?")
    .join("");
  if (length < taken.length) return isAllowed(text) ? { value: Number(text), length: length + 1 } : [];
  const branches = [...numerals].map(
    ([action, numeral]): Branch => ({
      action,
      some: (visit) => rangesFrom(text + numeral, min, max).some((range) => anyValue(range, visit)),
    }),
  );
  return isAllowed(text) ? [...branches, { action: end, some: (visit) => visit(Number(text)) }] : branches;
}

/** The numbers from `min` to `max` that are written with this beginning. */
function rangesFrom(text: string, min: number, max: number): Choice[] {
  if (text === "-") return [{ kind: "amount", min, max: Math.min(max, -1) }];
  if (text === "0") return [{ kind: "amount", min: Math.max(min, 0), max: Math.min(max, 0) }];
  if (!/^-?[1-9]\d*$/.test(text)) return [];
  const ranges: Choice[] = [];
  const digits = Math.abs(Number(text));
  for (let scale = 1; digits * scale <= Math.max(max, -min); scale *= 10) {
    const [near, far] = [digits * scale, (digits + 1) * scale - 1];
    const [low, high] = text.startsWith("-") ? [-far, -near] : [near, far];
    ranges.push({ kind: "amount", min: Math.max(min, low), max: Math.min(max, high) });
  }
  return ranges;
}
