import type { Reach } from "@turnlog/grid";
import { findPiece, newRef } from "@turnlog/kit";
import { wound } from "./combat.ts";
import { laid, resigned, stepped, tallied } from "./events.ts";
import { Cell, isCrag, isReeds, isShrine, marsh } from "./marsh.ts";
import { actingFor, type Context, g, KINDS, type State, sideOf, type Unit, unitAt, unitsOf } from "./state.ts";

const ownUnits = ({ units }: State, seat: number): Unit[] => units.filter(({ owner }) => owner === seat);

/** The unit that an accepted order names. */
function unitOn({ units }: State, cell: number): Unit {
  const unit = unitAt(units, cell);
  if (unit) return unit;
  throw new RangeError(`No unit stands on ${marsh.name(cell)}.`);
}

/** Where a unit can go, round the units and the rivals' kegs that its seat knows of. */
function routesOf(known: State, { owner, kind, at }: Unit): Reach {
  const kegs = unitsOf(known.kegs, 1 - sideOf(owner));
  return marsh.reach(at, KINDS[kind].moves, (cell) => {
    if (isCrag(cell) || unitAt(known.units, cell) || unitAt(kegs, cell)) return Infinity;
    return isReeds(cell) ? 2 : 1;
  });
}

function canStrike({ kind, at }: Unit, target: number): boolean {
  return marsh.distance(at, target) <= KINDS[kind].range && marsh.isClear(at, target, isCrag);
}

export const move = g.command("move", {
  fields: { from: Cell, to: Cell },
  options: (s, seat) =>
    ownUnits(s, seat).flatMap((unit) => routesOf(s, unit).cells.map((to) => ({ from: unit.at, to }))),
  label: ({ from, to }) => `Move ${marsh.name(from)} to ${marsh.name(to)}`,
  effect(ctx, { from, to: goal }) {
    const unit = unitOn(ctx.state, from);
    for (const to of routesOf(ctx.known, unit).path(goal)) {
      // It stops if it has fallen, or if it walks into a rival that was not seen.
      if (!findPiece(ctx.state.units, unit) || unitAt(ctx.state.units, to)) break;
      ctx.emit(stepped, { unit, to });
    }
    closeOrder(ctx);
  },
});

export const strike = g.command("strike", {
  fields: { from: Cell, target: Cell },
  options(s, seat) {
    const targets = unitsOf(s.units, 1 - sideOf(seat)).map(({ at }) => at);
    return ownUnits(s, seat).flatMap((unit) =>
      targets.filter((target) => canStrike(unit, target)).map((target) => ({ from: unit.at, target })),
    );
  },
  label: ({ from, target }) => `Strike ${marsh.name(target)} from ${marsh.name(from)}`,
  effect(ctx, { from, target }) {
    const attacker = unitOn(ctx.state, from);
    wound(ctx, unitOn(ctx.state, target), KINDS[attacker.kind].damage, attacker);
    closeOrder(ctx);
  },
});

export const buryKeg = g.command("buryKeg", {
  fields: { from: Cell },
  options: (s, seat) => ({
    from: ownUnits(s, seat).flatMap(({ kegs, at }) => (kegs > 0 && !unitAt(s.kegs, at) ? [at] : [])),
  }),
  label: ({ from }) => `Bury a keg on ${marsh.name(from)}`,
  effect(ctx, { from: at }) {
    const sapper = unitOn(ctx.state, at);
    ctx.emit(laid, { sapper, keg: newRef(ctx.player, ctx.random), at, left: sapper.kegs - 1 });
    closeOrder(ctx);
  },
});

export const wait = g.command("wait", { label: () => "Wait", effect: (ctx) => closeOrder(ctx) });

/** A partner takes over the units and the turns of a seat that resigns. */
export const resign = g.command("resign", {
  anytime: true,
  when: (s, seat) => !s.hasResigned[seat],
  label: () => "Resign",
  effect(ctx) {
    const { state, player } = ctx;
    ctx.emit(resigned, { player });
    const heir = actingFor(state.hasResigned, player);
    if (state.hasResigned[heir]) finish(ctx, 1 - sideOf(player));
    else if (state.flow.seat === player) ctx.nextTurn(heir);
  },
});

export function shrinesHeld(units: readonly Pick<Unit, "owner" | "at">[], side: number): number {
  return unitsOf(units, side).filter(({ at }) => isShrine(at)).length;
}

function closeOrder(ctx: Context): void {
  const { state } = ctx;
  // The side that is about to play scores, so that its rival has had a turn in which to answer.
  const side = 1 - sideOf(ctx.player);
  ctx.emit(tallied, { side, points: Number(shrinesHeld(state.units, side) > shrinesHeld(state.units, 1 - side)) });
  const standing = [0, 1].filter((one) => unitsOf(state.units, one).length > 0);
  const [ours, theirs] = [state.points[side], state.points[1 - side]];
  if (standing.length < 2) finish(ctx, standing[0]);
  else if (ours < state.goal && state.orders < state.lastOrder)
    ctx.nextTurn(actingFor(state.hasResigned, state.orders % state.flow.seats));
  else finish(ctx, ours === theirs ? undefined : ours > theirs ? side : 1 - side);
}

function finish(ctx: Context, winner: number | undefined): void {
  ctx.end({ winners: ctx.around(0).filter((seat) => sideOf(seat) === winner && !ctx.state.hasResigned[seat]) });
}
