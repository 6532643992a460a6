import { copyJson, type Random } from "@turnlog/engine";
import { without } from "../multiset.ts";
import { type Held, heldOutOfSight, liesIn } from "./held.ts";
import type { Secret } from "./marks.ts";
import { Matching } from "./matching.ts";
import { NOWHERE, type Place, type Pool } from "./pool.ts";
import { forEachMarked, type Mapper, type Walk } from "./walk.ts";

export type Pools = ReadonlyMap<Secret<unknown>, Pool>;

/** Makes states that fit one view. Each is the caller's own, and shares nothing. */
export type Dealer<State> = (random: Random) => State;

type Slot = Pick<Walk, "holder" | "key">;

/** The places that draw on one pool, or on one owner's pool. */
export interface ItemCounts {
  readonly pool: Pool;
  readonly owner: number;
  readonly seen: unknown[];
  readonly faceDown: Place[];
  /** Where each of `faceDown` is in `rebuilt`. */
  readonly slots: Slot[];
}

/** What lies in the places of a state or a view. */
export interface Tally<View> {
  /** Pool by pool. */
  readonly counts: readonly ItemCounts[];
  /** A copy of the view, in which the places can be filled. It shares all else with the view. */
  readonly rebuilt: View;
  /** Whether it has a `heldIn` mention. */
  readonly hasHeld: boolean;
}

export function tallyPlaces<View>(map: Mapper, pools: Pools, view: View): Tally<View> {
  const counts: ItemCounts[] = [];
  let hasHeld = false;
  const rebuilt = forEachMarked(map, view, ({ sight }, item, { zone, owner, index, piece, holder, key }) => {
    hasHeld ||= sight.kind === "held";
    const pool = sight.kind !== "held" && "of" in sight && pools.get(sight.of);
    if (!pool) return;
    const poolOwner = pool.perSeat ? owner : -1;
    let count = counts.find((other) => other.pool === pool && other.owner === poolOwner);
    if (!count) {
      count = { pool, owner: poolOwner, seen: [], faceDown: [], slots: [] };
      counts.push(count);
    }
    if (item !== null) return void count.seen.push(item);
    count.faceDown.push(piece === undefined ? { zone, owner, index } : { zone, owner, index, piece });
    count.slots.push({ holder, key });
  });
  return { counts, rebuilt, hasHeld };
}

/** Makes copies of a view with every face-down place filled, from what the view alone tells. */
export function dealerOf<View extends object>(map: Mapper, pools: Pools, view: View, viewer: number): Dealer<View> {
  const { counts, rebuilt, hasHeld } = tallyPlaces(map, pools, view);
  const held = hasHeld ? heldOutOfSight(map, view) : [];
  const decks = counts
    .filter(({ faceDown }) => faceDown.length > 0)
    .map((count) => ({ slots: count.slots, draw: drawOf(count, held, view, viewer) }));
  return (random) => {
    for (const { slots, draw } of decks) {
      const items = draw(random);
      for (let index = 0; index < slots.length; index++) write(slots[index], items[index]);
    }
    return copyJson<View>(rebuilt);
  };
}

// `Reflect.set` would take most of a deal's time.
function write({ holder, key }: Slot, item: unknown): void {
  (holder as Record<string | number, unknown>)[key] = item;
}

/** Draws an item for each face-down place of one pool, in their order. Spare items come last. */
function drawOf(
  { pool, owner, seen, faceDown }: ItemCounts,
  held: readonly Held[],
  view: object,
  viewer: number,
): (random: Random) => readonly unknown[] {
  const { guess, contents, allows } = pool;
  if (!contents) return (random) => faceDown.map((place) => guess?.(view, place, random));
  const unseen = without(contents(view, owner), seen);
  if (!unseen || unseen.length < faceDown.length) {
    throw new RangeError(`The contents of the pool for ${faceDown[0].zone} must list every item, face up or down.`);
  }
  const own = held.filter((one) => one.of === pool.of && faceDown.some((place) => liesIn(one, place)));
  if (!allows && own.length === 0) return (random) => random.shuffle(unseen);
  // Each item that is known to be held binds one copy to its zone.
  const bound: (Held | undefined)[] = [];
  for (const one of own) bound[unseen.findIndex((item, copy) => item === one.item && !bound[copy])] = one;
  const matching = new Matching(unseen.length, (copy, index) => {
    const [known, place] = [bound[copy], faceDown[index] ?? NOWHERE];
    return (!known || liesIn(known, place)) && (!allows || allows(view, unseen[copy], place, viewer));
  });
  return (random) => {
    const fitted = matching.draw(random);
    if (fitted) return fitted.map((copy) => unseen[copy]);
    throw new RangeError(`The pool for ${faceDown[0].zone} allows no deal for seat ${viewer}, not even the real one.`);
  };
}
