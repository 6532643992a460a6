import type { Random } from "@turnlog/engine";
import { homeOf, isCrag, isShrine, marsh, SIGHT_NEEDED } from "./marsh.ts";
import { g, KEGS, KINDS, Kind, leaderOf, nameOf, sideOf, stock, type Unit, unitsOf, type View } from "./state.ts";

type Watcher = Pick<Unit, "owner" | "kind" | "at">;

/** Partners share what they see. A spectator has no eyes on the marsh. */
export function watchersOf(units: readonly Watcher[], viewer: number | "public"): Watcher[] {
  return viewer === "public" ? [] : unitsOf(units, sideOf(viewer));
}

/** Shrines are lit for all. */
export function isLit(watchers: readonly Watcher[], cell: number): boolean {
  return isShrine(cell) || watchers.some(({ kind, at }) => SIGHT_NEEDED[at][cell] <= KINDS[kind].sight);
}

function darkCells(view: View, seat: number): number[] {
  const watchers = watchersOf(view.units, seat);
  return marsh.cells.filter((cell) => !isCrag(cell) && !isLit(watchers, cell));
}

/** Every rival that is neither in sight nor fallen, most likely near where it was last seen, or else near its home. */
function guessUnits(view: View, seat: number, random: Random) {
  const side = 1 - sideOf(seat);
  const accounted = [...view.fallen[side], ...unitsOf(view.units, side).map(({ kind }) => kind)];
  let free = darkCells(view, seat);
  return Kind.options
    .filter((kind) => !accounted.includes(kind))
    .map((kind) => {
      const ghost = view.ghosts.at(seat)?.find((seen) => seen.kind === kind && sideOf(seen.owner) === side);
      const origin = ghost?.at ?? random.pick(homeOf(side));
      const at = random.weighted(free, (cell) => 1 / (1 + marsh.distance(origin, cell)) ** 3);
      free = free.filter((cell) => cell !== at);
      const owner = leaderOf(view.hasResigned, side, kind);
      return { owner, kind, at, health: ghost?.health ?? KINDS[kind].health, kegs: null };
    });
}

export const night = g.fog("units", {
  prepare: (s, viewer) => watchersOf(s.units, viewer),
  visibleTo: (_s, { at }, _viewer, watchers) => isLit(watchers, at),
  guess: guessUnits,
  text: (unit, isSighted) => `${nameOf(unit)} is ${isSighted ? "sighted" : "last seen"} on ${marsh.name(unit.at)}.`,
});

/** A rival's keg is seen only by a scout that stands next to it. */
export const mud = g.fog("kegs", {
  visibleTo: (s, keg, viewer) =>
    viewer !== "public" &&
    (sideOf(keg.owner) === sideOf(viewer) ||
      watchersOf(s.units, viewer).some(({ kind, at }) => kind === "scout" && marsh.distance(at, keg.at) <= 1)),
  guess(view, seat, random) {
    const owner = leaderOf(view.hasResigned, 1 - sideOf(seat), "sapper");
    const cells = random.shuffle(darkCells(view, seat));
    return cells.slice(0, random.int(0, KEGS - 1)).map((at) => ({ owner, at }));
  },
  text: (keg, isSighted) => (isSighted ? `A keg is spotted on ${marsh.name(keg.at)}.` : undefined),
});

export const stocks = g.pool(stock, {
  guess: (view, { piece }, random) =>
    view.units.some(({ id, kind }) => id === piece && kind === "sapper") ? random.int(0, KEGS) : 0,
});
