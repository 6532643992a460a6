import { getPiece, type Ref } from "@turnlog/kit";
import { burst, fell, hurt, stepped } from "./events.ts";
import { marsh } from "./marsh.ts";
import { BLAST_DAMAGE, type Context, g, type State, sideOf, type Unit, unitsOf } from "./state.ts";

const isNear = (one: number, other: number): boolean => marsh.distance(one, other) <= 1;

/** The warden's aura: friends next to it take 1 less from every blow, but at least 1. */
function isWarded({ units }: State, unit: Unit): boolean {
  return unitsOf(units, sideOf(unit.owner)).some(
    ({ kind, at }) => kind === "warden" && marsh.distance(at, unit.at) === 1,
  );
}

export function wound(ctx: Context, unit: Unit, blow: number, by: Ref | null): void {
  const damage = Math.max(1, isWarded(ctx.state, unit) ? blow - 1 : blow);
  ctx.emit(hurt, { unit, by, damage: Math.min(damage, unit.health) });
}

/** A rival's keg bursts underfoot. */
const trip = g.trigger("trip", {
  on: stepped,
  each: (s, { unit, to }) => unitsOf(s.kegs, 1 - sideOf(unit.owner)).filter(({ at }) => at === to),
  effect: (ctx, { to }, keg) => ctx.emit(burst, { keg, at: to }),
});

/** A pikeman jabs a rival for every step that ends next to it. */
const brace = g.trigger("brace", {
  on: stepped,
  each: (s, { unit, to }) =>
    unitsOf(s.units, 1 - sideOf(unit.owner)).filter(({ kind, at }) => kind === "pikeman" && isNear(at, to)),
  effect: (ctx, { unit }, pikeman) => wound(ctx, getPiece(ctx.state.units, unit), 1, pikeman),
});

/** A blast hurts friend and foe on its cell and around it. */
const scorch = g.trigger("scorch", {
  on: burst,
  each: (s, blast) => inMapOrder(s.units.filter(({ at }) => isNear(at, blast.at))),
  effect: (ctx, { keg }, unit) => wound(ctx, unit, BLAST_DAMAGE, keg),
});

/** Then it sets off the kegs there, whoever buried them. */
const spread = g.trigger("spread", {
  on: burst,
  each: (s, blast) => inMapOrder(s.kegs.filter(({ at }) => isNear(at, blast.at))),
  effect: (ctx, _, keg) => ctx.emit(burst, { keg, at: keg.at }),
});

const fall = g.trigger("fall", {
  on: hurt,
  effect(ctx, { unit }) {
    const { health, owner, kind } = getPiece(ctx.state.units, unit);
    if (health === 0) ctx.emit(fell, { unit, side: sideOf(owner), kind });
  },
});

/** The order of a list would tell which of its pieces is older. */
function inMapOrder<Piece extends Ref & { readonly at: number }>(pieces: Piece[]): Piece[] {
  return pieces.sort((left, right) => left.at - right.at || left.owner - right.owner);
}

export const triggers = [trip, brace, scorch, spread, fall];
