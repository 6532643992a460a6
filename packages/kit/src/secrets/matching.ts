import type { Random } from "@turnlog/engine";

/** How many random swaps, for each item, mix a deal that has been repaired. */
const SWAPS_AN_ITEM = 8;

/**
 * Orders the numbers of `length` shuffled items so that each is allowed at its index, or gives `undefined` if no order is.
 * It repairs the shuffle by augmenting paths, as in bipartite matching, and then mixes it with swaps that are allowed.
 */
export function fitToPlaces(
  length: number,
  allows: (item: number, place: number) => boolean,
  random: Random,
): readonly number[] | undefined {
  const verdicts = new Int8Array(length * length);
  const fits = (item: number, place: number): boolean => {
    verdicts[item * length + place] ||= allows(item, place) ? 1 : -1;
    return verdicts[item * length + place] > 0;
  };
  /** The item in each place, or -1. */
  const held: number[] = [];
  for (let index = 0; index < length; index++) held.push(fits(index, index) ? index : -1);
  const misplaced = [...held.keys()].filter((index) => held[index] < 0);
  if (misplaced.length === 0) return held;

  const put = (item: number, isTried: Uint8Array): boolean => {
    let place = held.findIndex((other, index) => other < 0 && fits(item, index));
    for (let index = 0; place < 0 && index < length; index++) {
      if (isTried[index] || !fits(item, index)) continue;
      isTried[index] = 1;
      if (put(held[index], isTried)) place = index;
    }
    if (place >= 0) held[place] = item;
    return place >= 0;
  };
  if (!misplaced.every((item) => put(item, new Uint8Array(length)))) return undefined;

  for (let swap = 0; swap < SWAPS_AN_ITEM * length; swap++) {
    const [left, right] = [random.int(0, length - 1), random.int(0, length - 1)];
    if (fits(held[left], right) && fits(held[right], left)) [held[left], held[right]] = [held[right], held[left]];
  }
  return held;
}
