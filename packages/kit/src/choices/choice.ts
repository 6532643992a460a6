import { type Choice, type Random, type Refusal, sameJson } from "@turnlog/engine";
import { distinct, without } from "../multiset.ts";
import { sorted } from "./fields.ts";

/** What `options` gives for a set, an order or an amount. */
interface Bounds {
  readonly from?: readonly unknown[];
  readonly min?: number;
  readonly max?: number;
  readonly count?: number;
}

/** What `options` must give for each kind of field. */
export const EXPECTED: Readonly<Record<Choice["kind"], string>> = {
  one: "a list to pick one from",
  set: "{ from, min?, max?, count? }",
  order: "{ from, min?, max?, count? }",
  amount: "{ min, max }, two whole numbers",
};

/** A field's options in their one form, or `undefined` if they are not what its kind expects. */
export function choiceOf(kind: Choice["kind"], option: unknown, sorts: boolean): Choice | undefined {
  if (kind === "one") return Array.isArray(option) ? { kind, from: distinct(option) } : undefined;
  if (typeof option !== "object" || option === null) return undefined;
  const { from, min, max, count }: Bounds = option;
  if (kind === "amount") return isWhole(min) && isWhole(max) ? { kind, min, max } : undefined;
  if (!Array.isArray(from)) return undefined;
  const most = Math.min(from.length, count ?? max ?? from.length);
  return { kind, from: sorts ? sorted(from) : from, min: Math.max(0, count ?? min ?? 0), max: most };
}

function isWhole(value: unknown): value is number {
  return Number.isInteger(value);
}

export function isEmpty(choice: Choice): boolean {
  return choice.kind === "one" ? choice.from.length === 0 : choice.min > choice.max;
}

/** Why a value that fits its schema is not among a field's options. It never lists them, for they may be millions. */
export function whyNotAmong(choice: Choice, field: string, value: unknown): Refusal | undefined {
  if (choice.kind === "one") {
    if (choice.from.some((option) => sameJson(option, value))) return undefined;
    return { code: "not-an-option", message: `${field}: ${JSON.stringify(value)} is not among your options.` };
  }
  const { min, max } = choice;
  const size = Array.isArray(value) ? value.length : Number(value);
  if (size < min || size > max) {
    const advice = min > max ? "you have too few to choose from" : `choose ${min === max ? min : `${min} to ${max}`}`;
    return { code: choice.kind === "amount" ? "out-of-range" : "wrong-count", message: `${field}: ${advice}.` };
  }
  if (choice.kind === "amount" || (Array.isArray(value) && without(choice.from, value))) return undefined;
  return { code: "not-an-option", message: `${field}: those are not all among your options.` };
}

/** How many values a choice has. */
export function countValues(choice: Choice): number {
  if (choice.kind === "one") return choice.from.length;
  if (choice.kind === "amount") return Math.max(0, choice.max - choice.min + 1);
  const { kind, from, min, max } = choice;
  /** For each size, how many lists the items so far make. */
  const lists = [1];
  for (let start = 0, end = 1; start < from.length; start = end++) {
    while (end < from.length && from[end] === from[start]) end++;
    while (lists.length <= Math.min(end, max)) lists.push(0);
    for (let size = lists.length - 1; size > 0; size--) {
      // In an order, the copies of this item may take any of the places.
      for (let copies = 1, placings = 1; copies <= Math.min(size, end - start); copies++) {
        if (kind === "order") placings = (placings * (size - copies + 1)) / copies;
        lists[size] += lists[size - copies] * placings;
      }
    }
  }
  return lists.reduce((sum, count, size) => (size >= min && size <= max ? sum + count : sum), 0);
}

/** The value that `someValue` visits after so many others. */
export function nthValue(choice: Choice, index: number): unknown {
  if (choice.kind === "one") return choice.from[index];
  let [count, found]: [number, unknown] = [0, undefined];
  someValue(choice, (value) => {
    found = value;
    return count++ === index;
  });
  return found;
}

/**
 * Visits every value once, the smallest first, until `visit` returns true. Returns whether it did.
 * A set's or an order's list is changed for the next visit, so copy it to keep it.
 */
export function someValue(choice: Choice, visit: (value: unknown) => boolean): boolean {
  if (choice.kind === "one") return choice.from.some((value) => visit(value));
  for (let size = choice.min; size <= choice.max; size++) {
    if (choice.kind === "amount" ? visit(size) : someList(choice.from, size, choice.kind === "set", visit)) return true;
  }
  return false;
}

function someList(from: readonly unknown[], size: number, isSet: boolean, visit: (list: unknown) => boolean): boolean {
  const taken = from.slice(0, size);
  const isUsed = from.map(() => false);
  const isRepeat = from.map((item, index) => index > 0 && item === from[index - 1]);
  const grow = (count: number, start: number): boolean => {
    if (count === size) return visit(taken);
    const end = isSet ? from.length - (size - count - 1) : from.length;
    for (let index = start; index < end; index++) {
      // Equal items lie side by side, and only the first that is free is taken.
      if (isUsed[index] || (index > start && isRepeat[index] && !isUsed[index - 1])) continue;
      isUsed[index] = true;
      taken[count] = from[index];
      if (grow(count + 1, isSet ? index + 1 : 0)) return true;
      isUsed[index] = false;
    }
    return false;
  };
  return grow(0, 0);
}

/** The example of this number. The first two are the ends of the range. */
export function sampleValue(choice: Choice, number: number, random: Random): unknown {
  if (choice.kind === "one") return random.pick(choice.from);
  const size = number === 0 ? choice.min : number === 1 ? choice.max : random.int(choice.min, choice.max);
  if (choice.kind === "amount") return size;
  const taken = random.shuffle(choice.from).slice(0, size);
  return choice.kind === "set" ? sorted(taken) : taken;
}
