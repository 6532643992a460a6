import { isContainer, pairItems, valueAt } from "@turnlog/base";

/** Names an item by how it joined its list: at which reading of the state, and at which index. */
export type Birth = `${number}:${number}`;

/**
 * Follows the object that an index of a path names, while others leave and join its list. Once it has left, the next
 * object to join at that index is followed. An index into a list that holds anything but objects is only a place.
 */
export class FollowedItem {
  #items: readonly unknown[] = [];
  #births: readonly Birth[] = [];
  #followed: Birth | undefined;

  /** With `only`, it follows that item and no other. */
  constructor(
    private readonly index: number,
    private readonly only?: Birth,
  ) {
    this.#followed = only;
  }

  /** That of the object which is at the index now, whether or not it is the followed one. */
  get occupant(): Birth | undefined {
    return this.#births.at(this.index);
  }

  /** The followed item in the list as it is now. It must be given every reading, and their number. */
  findIn(list: unknown, reading: number): unknown {
    if (!Array.isArray(list) || !list.every(isObject)) {
      [this.#items, this.#births] = [[], []];
      return valueAt(list, [this.index]);
    }
    const items: readonly unknown[] = list;
    if (items.length !== this.#items.length || items.some((item, index) => item !== this.#items[index])) {
      this.#realign(items, reading);
    }
    const isHere = this.#followed !== undefined && this.#births.includes(this.#followed);
    if (!isHere && !this.only) this.#followed = `${reading}:${this.index}`;
    return this.#followed && items[this.#births.indexOf(this.#followed)];
  }

  #realign(items: readonly unknown[], reading: number): void {
    // A state that changes in place still holds the very same objects, which is surer than any likeness.
    const known = new Map(this.#items.map((item, index) => [item, this.#births[index]]));
    const kept = new Set(items);
    const lost = this.#items.filter((item) => !kept.has(item));
    const found = items.filter((item) => !known.has(item));
    for (const { from, to } of pairItems(lost, found)) {
      const birth = from === undefined ? undefined : known.get(lost[from]);
      if (birth && to !== undefined) known.set(found[to], birth);
    }
    this.#births = items.map((item, index): Birth => known.get(item) ?? `${reading}:${index}`);
    this.#items = [...items];
  }
}

function isObject(value: unknown): boolean {
  return isContainer(value) && !Array.isArray(value);
}
