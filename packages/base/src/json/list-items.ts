// Which item of a list is which, after some have left it and others have joined.

import { canonicalJson } from "./canonical.ts";
import { sameJson } from "./compare.ts";
import { isContainer } from "./path.ts";

/** A longer stretch of items without ids is compared place by place. */
const MAX_COMPARISONS = 250_000;
/** A field that is the same in all items says almost nothing of which is which. */
const CONSTANT_BITS = 0.01;

/** An item's index before and after. It has only one of them if it left or joined. */
export interface ItemPair {
  readonly from?: number;
  readonly to?: number;
}

type List = readonly unknown[];

/**
 * Pairs the items of a list with what became of them, in the new order, with each that left near its old place.
 * Items with an `id` are known by that. Others are known by what they still have in common.
 */
export function pairItems(before: List, after: List): ItemPair[] {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && sameJson(before[head], after[head])) head++;
  while (head + tail < shorter && sameJson(before.at(-1 - tail), after.at(-1 - tail))) tail++;
  const [old, now] = [before, after].map((list) => list.slice(head, list.length - tail));
  const [oldIds, newIds] = [idsOf(old), idsOf(now)];
  const isFixed = (): boolean =>
    old.length === now.length && (old.length < 2 || !isCollection(before) || !isCollection(after));
  const byValues = (): ItemPair[] =>
    old.length * now.length > MAX_COMPARISONS || isFixed() ? byPlace(old, now) : pairByLikeness(old, now);
  const shifted = (index: number | undefined): number | undefined => (index === undefined ? index : index + head);

  const pairs: ItemPair[] = [];
  for (let index = 0; index < head; index++) pairs.push({ from: index, to: index });
  for (const { from, to } of oldIds && newIds ? pairById(oldIds, newIds) : byValues()) {
    pairs.push({ from: shifted(from), to: shifted(to) });
  }
  for (let left = tail; left > 0; left--) pairs.push({ from: before.length - left, to: after.length - left });
  return pairs;
}

/** Pairs each index with itself. */
export function byPlace(before: List, after: List): ItemPair[] {
  return Array.from({ length: Math.max(before.length, after.length) }, (_, index) => ({
    from: index < before.length ? index : undefined,
    to: index < after.length ? index : undefined,
  }));
}

/** The index of each id, if every item has one of its own. */
function idsOf(list: List): Map<unknown, number> | undefined {
  const indexes = new Map<unknown, number>();
  for (const item of list) {
    const id = isContainer(item) ? item.id : undefined;
    if ((typeof id !== "string" && typeof id !== "number") || indexes.has(id)) return undefined;
    indexes.set(id, indexes.size);
  }
  return indexes;
}

function pairById(before: Map<unknown, number>, after: Map<unknown, number>): ItemPair[] {
  const gone = [...before].filter(([id]) => !after.has(id)).map(([, from]) => from);
  const pairs: ItemPair[] = [];
  let told = 0;
  for (const [id, to] of after) {
    const from = before.get(id);
    while (told < gone.length && gone[told] < (from ?? before.size)) pairs.push({ from: gone[told++] });
    pairs.push({ from, to });
  }
  return pairs.concat(gone.slice(told).map((from) => ({ from })));
}

/**
 * Whether a list that has kept its length may yet have lost an item and gained one, as a hand of cards may. A board has
 * repeated cells or rows, and a list of numbers usually has one for each seat: in those, a place is what counts.
 */
function isCollection(list: List): boolean {
  const areThings = list.every((item) => typeof item === "string" || (isContainer(item) && !Array.isArray(item)));
  return areThings && new Set(list.map((item) => canonicalJson(item))).size === list.length;
}

/** The pairing, in order, whose pairs have the most in common: a weighted longest common subsequence. */
function pairByLikeness(before: List, after: List): ItemPair[] {
  const likeness = likenessOf(before, after);
  const best = Array.from({ length: before.length + 1 }, () => new Float64Array(after.length + 1));
  for (let from = before.length - 1; from >= 0; from--) {
    for (let to = after.length - 1; to >= 0; to--) {
      best[from][to] = Math.max(best[from + 1][to + 1] + likeness(from, to), best[from + 1][to], best[from][to + 1]);
    }
  }
  const pairs: ItemPair[] = [];
  for (let [from, to] = [0, 0]; from < before.length || to < after.length; ) {
    const alike = from < before.length && to < after.length ? likeness(from, to) : 0;
    if (alike > 0 && best[from][to] === best[from + 1][to + 1] + alike) pairs.push({ from: from++, to: to++ });
    else if (from < before.length && best[from][to] === best[from + 1][to]) pairs.push({ from: from++ });
    else pairs.push({ to: to++ });
  }
  if (before.length !== after.length) return pairs;
  // Exchanges are believed only if they explain more than one coincidence would.
  const exchanges = pairs.length - before.length;
  const coincidence = Math.max(
    ...pairs.map(({ from, to }) => (from === undefined || to === undefined ? 0 : likeness(from, to))),
  );
  const inPlace = before.reduce((sum: number, _, index) => sum + likeness(index, index), 0);
  return best[0][0] - coincidence - exchanges > inPlace ? pairs : byPlace(before, after);
}

/**
 * How much an old item and a new one have in common. A value counts for more the less likely it is to be shared by chance:
 * the fewer items have it, and the more widely its field varies.
 */
function likenessOf(before: List, after: List): (from: number, to: number) => number {
  const [old, now] = [before.map(fieldsOf), after.map(fieldsOf)];
  const weights = new Map<string, Map<string | undefined, { weight: number; isRare: boolean }>>();
  for (const name of new Set(old.flatMap((fields) => [...fields.keys()]))) {
    const sides = [old, now].map((items) => items.map((fields) => fields.get(name)));
    const holders = new Map<string | undefined, number>();
    for (const value of sides.flat()) holders.set(value, (holders.get(value) ?? 0) + 1);
    const bits = Math.log2(varietyOf([...holders.keys()])) || CONSTANT_BITS;
    weights.set(
      name,
      new Map(Array.from(holders, ([value, count]) => [value, { weight: (2 * bits) / count, isRare: count === 2 }])),
    );
  }
  return (from, to) => {
    let [sum, shared, sharesName] = [0, 0, false];
    for (const [name, value] of old[from]) {
      if (now[to].get(name) !== value) continue;
      const { weight = 0, isRare = false } = weights.get(name)?.get(value) ?? {};
      sum += weight;
      shared++;
      sharesName ||= isRare && value.startsWith('"');
    }
    // Items that differ in most of their fields are not one item, unless they alone share a text.
    return sharesName || 2 * shared >= old[from].size ? sum : 0;
  };
}

/** How many values a field seems to take: those seen or, of numbers, all between the least and the greatest. */
function varietyOf(values: readonly (string | undefined)[]): number {
  const numbers = values.map(Number).sort((a, b) => a - b);
  return Math.max(values.length, numbers.every(Number.isFinite) ? numbers[numbers.length - 1] - numbers[0] : 0);
}

/** Each field's value as JSON. A plain value is its own only field. */
function fieldsOf(item: unknown): Map<string, string> {
  const fields = isContainer(item) ? Object.entries(item).filter(([, value]) => value !== undefined) : [];
  return new Map(
    (fields.length > 0 ? fields : [["", item] as const]).map(([name, value]) => [name, canonicalJson(value)]),
  );
}
