import { without } from "../multiset.ts";
import type { Secret } from "./marks.ts";
import type { Place } from "./pool.ts";
import { forEachMarked, type Leaf, type Mapper } from "./walk.ts";

/** An item that a `heldIn` mark says lies in a zone of a seat. */
export interface Held {
  readonly of: Secret<unknown>;
  readonly item: unknown;
  readonly zone: string;
  readonly seat: unknown;
  /** Where the mark stands. */
  readonly path: string;
}

/** What one field mentions. Its items are different copies, while another field may mention the same ones again. */
interface Mention extends Omit<Held, "item"> {
  readonly leaf: Leaf;
  readonly scope: unknown;
  readonly items: unknown[];
}

/** A zone that belongs to no seat, like a deck, is the same for all. */
export function liesIn({ zone, seat }: Pick<Held, "zone" | "seat">, place: Omit<Place, "index">): boolean {
  return place.zone === zone && (place.owner < 0 || place.owner === seat);
}

/** The items that `heldIn` marks speak of, and that no place in sight accounts for. A true state has none. */
export function heldOutOfSight(map: Mapper, view: object): Held[] {
  const mentions: Mention[] = [];
  const placed: { of: Secret<unknown>; item: unknown; zone: string; owner: number }[] = [];
  forEachMarked(map, view, (leaf, item, { zone, owner, scopes }) => {
    const { sight, path, viewers } = leaf;
    if (!("of" in sight) || item === null) return;
    if (sight.kind !== "held") return void placed.push({ of: sight.of, item, zone, owner });
    const seat = viewers.length > 0 ? scopes[viewers[0].depth][viewers[0].field] : owner;
    const scope = scopes.at(-1);
    const known = mentions.find((other) => other.leaf === leaf && other.scope === scope && other.seat === seat);
    if (known) known.items.push(item);
    else mentions.push({ of: sight.of, zone: sight.zone, seat, path, leaf, scope, items: [item] });
  });
  const missing: Held[] = [];
  for (const { of, zone, seat, path, items } of mentions) {
    const inZone = placed.filter((place) => place.of === of && liesIn({ zone, seat }, place));
    const counted = missing.filter((other) => other.of === of && other.zone === zone && other.seat === seat);
    let rest = [...inZone, ...counted].map(({ item }) => item);
    for (const item of items) {
      const left = without(rest, [item]);
      if (left) rest = left;
      else missing.push({ of, item, zone, seat, path });
    }
  }
  return missing;
}
