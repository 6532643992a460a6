import type { Random } from "../random.ts";

/**
 * A shuffled copy in which each place is drawn when it is first read, and equal items count as one. So two cards dealt
 * from a deck of 52 fall in 2,652 ways, not in 52!. Every order is as likely as in a real shuffle.
 */
export function lazyShuffle<T>(items: readonly T[], random: Pick<Random, "weighted">): T[] {
  const left = new Map<T, number>();
  for (const item of items) left.set(item, (left.get(item) ?? 0) + 1);
  const draw = (): T => {
    const [item, count] = random.weighted([...left], ([, copies]) => copies);
    left.set(item, count - 1);
    return item;
  };

  const shuffled: T[] = [];
  for (const index of items.keys()) {
    let place: { readonly item: T } | undefined;
    Object.defineProperty(shuffled, index, {
      enumerable: true,
      configurable: true,
      get(): T {
        place ??= { item: draw() };
        return place.item;
      },
      set(item: T): void {
        place = { item };
      },
    });
  }
  return shuffled;
}
