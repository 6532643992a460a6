import type { Random } from "@turnlog/engine";

/** How many random swaps, for each item, mix a deal that has been repaired. */
const SWAPS_AN_ITEM = 8;
const EMPTY = -1;

/** Puts some numbered items in as many places, where not every item may lie in every place. */
export class Matching {
  readonly #items: readonly number[];
  readonly #allows: (item: number, place: number) => boolean;
  /** What `allows` has said of each item and place: 1 for yes, -1 for no, and 0 if it has not been asked. */
  readonly #verdicts: Int8Array;

  constructor(length: number, allows: (item: number, place: number) => boolean) {
    this.#items = [...new Array(length).keys()];
    this.#allows = allows;
    this.#verdicts = new Int8Array(length * length);
  }

  /**
   * The item in each place, or `undefined` if no order is allowed. It repairs a shuffle by augmenting paths, as in
   * bipartite matching, and then mixes it with swaps that are allowed.
   */
  draw(random: Random): readonly number[] | undefined {
    const held = random.shuffle(this.#items);
    const { length } = held;
    const misplaced: number[] = [];
    for (let place = 0; place < length; place++) {
      if (this.#fits(held[place], place)) continue;
      misplaced.push(held[place]);
      held[place] = EMPTY;
    }
    if (misplaced.length === 0) return held;
    if (!misplaced.every((item) => this.#put(item, held, []))) return undefined;
    for (let swap = 0; swap < SWAPS_AN_ITEM * length; swap++) {
      const pair = random.int(0, length * length - 1);
      const left = Math.floor(pair / length);
      const right = pair - left * length;
      const item = held[left];
      if (!this.#fits(item, right) || !this.#fits(held[right], left)) continue;
      held[left] = held[right];
      held[right] = item;
    }
    return held;
  }

  /** Finds an item a place, and if need be finds another for the item that lay there. */
  #put(item: number, held: number[], isTried: boolean[]): boolean {
    let place = held.findIndex((other, index) => other === EMPTY && this.#fits(item, index));
    for (let index = 0; place < 0 && index < held.length; index++) {
      if (isTried[index] || !this.#fits(item, index)) continue;
      isTried[index] = true;
      if (this.#put(held[index], held, isTried)) place = index;
    }
    if (place >= 0) held[place] = item;
    return place >= 0;
  }

  #fits(item: number, place: number): boolean {
    const at = item * this.#items.length + place;
    this.#verdicts[at] ||= this.#allows(item, place) ? 1 : -1;
    return this.#verdicts[at] > 0;
  }
}
