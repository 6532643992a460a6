import type { Random } from "@turnlog/engine";
import { without } from "../multiset.ts";
import { type Held, heldOutOfSight, liesIn } from "./held.ts";
import type { Secret } from "./marks.ts";
import { fitToPlaces } from "./matching.ts";
import { NOWHERE, type Place, type Pool } from "./pool.ts";
import { forEachMarked, type Mapper, Walk } from "./walk.ts";

export type Pools = ReadonlyMap<Secret<unknown>, Pool>;

/** The places that draw on one pool, or on one owner's pool. */
export interface ItemCounts {
  readonly pool: Pool;
  readonly owner: number;
  readonly seen: unknown[];
  readonly faceDown: Place[];
  /** For each of `faceDown`, how many face-down places of any pool come before it. */
  readonly positions: number[];
}

/** What lies in the places of a state or a view, pool by pool. `onHeld` is called if it has a `heldIn` mention. */
export function tallyPlaces(map: Mapper, pools: Pools, view: object, onHeld?: () => void): ItemCounts[] {
  const tallies: ItemCounts[] = [];
  let position = 0;
  forEachMarked(map, view, ({ sight }, item, { zone, owner, index, piece }) => {
    if (sight.kind === "held") return onHeld?.();
    const pool = "of" in sight && pools.get(sight.of);
    if (!pool) return;
    const poolOwner = pool.perSeat ? owner : -1;
    let tally = tallies.find((other) => other.pool === pool && other.owner === poolOwner);
    if (!tally) {
      tally = { pool, owner: poolOwner, seen: [], faceDown: [], positions: [] };
      tallies.push(tally);
    }
    if (item !== null) return void tally.seen.push(item);
    tally.faceDown.push(piece === undefined ? { zone, owner, index } : { zone, owner, index, piece });
    tally.positions.push(position++);
  });
  return tallies;
}

/** A view with every face-down place filled, from what the view alone tells. */
export function deal<View extends object>(map: Mapper, pools: Pools, view: View, viewer: number, random: Random): View {
  const dealt: unknown[] = [];
  let held: readonly Held[] | undefined;
  const tallies = tallyPlaces(map, pools, view, () => {
    held ??= heldOutOfSight(map, view);
  });
  for (const tally of tallies) {
    if (tally.faceDown.length === 0) continue;
    const items = itemsFor(tally, held ?? [], view, viewer, random);
    for (const [index, position] of tally.positions.entries()) dealt[position] = items[index];
  }
  let next = 0;
  return map(view, new Walk(({ sight }, item) => (sight.kind === "hidden" && item === null ? dealt[next++] : item)));
}

function itemsFor(
  tally: ItemCounts,
  held: readonly Held[],
  view: object,
  viewer: number,
  random: Random,
): readonly unknown[] {
  const { pool, owner, seen, faceDown } = tally;
  const { guess, contents, allows } = pool;
  if (!contents) return faceDown.map((place) => guess?.(view, place, random));
  const unseen = without(contents(view, owner), seen);
  if (!unseen || unseen.length < faceDown.length) {
    throw new RangeError(`The contents of the pool for ${faceDown[0].zone} must list every item, face up or down.`);
  }
  const shuffled = random.shuffle(unseen);
  const own = held.filter((one) => one.of === pool.of && faceDown.some((place) => liesIn(one, place)));
  if (!allows && own.length === 0) return shuffled;
  // Each item that is known to be held binds one copy to its zone.
  const bound: (Held | undefined)[] = [];
  for (const one of own) bound[shuffled.findIndex((item, copy) => item === one.item && !bound[copy])] = one;
  const fits = (copy: number, index: number): boolean => {
    const [known, place] = [bound[copy], faceDown[index] ?? NOWHERE];
    return (!known || liesIn(known, place)) && (!allows || allows(view, shuffled[copy], place, viewer));
  };
  const fitted = fitToPlaces(shuffled.length, fits, random);
  if (fitted) return fitted.map((copy) => shuffled[copy]);
  throw new RangeError(`The pool for ${faceDown[0].zone} allows no deal for seat ${viewer}, not even the real one.`);
}
