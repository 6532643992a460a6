import type { Bot, Tagged } from "@turnlog/engine";
import { isLit, watchersOf } from "./fog.ts";
import { isShrine, marsh, SHRINES } from "./marsh.ts";
import { shrinesHeld } from "./orders.ts";
import type { Command } from "./parts.ts";
import { KEGS, KINDS, Kind, type State, sideOf, unitAt, unitsOf, type View } from "./state.ts";

/** Strikes when it can, the weakest first. Otherwise it walks its sturdiest units to the shrines that it lacks. */
export const scripted: Bot<View, Command, Tagged, object> =
  ({ player }) =>
  ({ view, legal, random }) => {
    const liking = legal.map((command) => likingFor(command, view, sideOf(player)) + random.float());
    return legal[liking.indexOf(Math.max(...liking))];
  };

function likingFor(command: Command, { units }: View, side: number): number {
  const unit = "from" in command && unitAt(units, command.from);
  if (!unit) return 0;
  const { damage, range } = KINDS[unit.kind];
  if (command.type === "strike") return 20 + 2 * damage - (unitAt(units, command.target)?.health ?? 0);
  if (command.type !== "move") return SHRINES.some((shrine) => marsh.distance(shrine, unit.at) <= 1) ? 8 : -1;
  if (isShrine(unit.at)) return -10;
  if (isShrine(command.to)) return 14 + unit.health;
  const wanted = SHRINES.filter((shrine) => !unitAt(unitsOf(units, side), shrine));
  const stepsFrom = (cell: number): number =>
    Math.min(9, ...wanted.map((shrine) => Math.max(marsh.distance(cell, shrine), unitAt(units, shrine) ? range : 0)));
  const gain = stepsFrom(unit.at) - stepsFrom(command.to);
  return gain > 0 ? 2 * gain + unit.health - stepsFrom(command.to) + 2 : -1;
}

/** A side's lead in points, shrines and health, and in nearness to the shrines, squeezed between 0 and 1. */
export function evaluate({ units, points, goal, flow }: State, player: number): number {
  const side = sideOf(player);
  if (flow.outcome) return flow.outcome.winners.length === 0 ? 0.5 : Number(sideOf(flow.outcome.winners[0]) === side);
  const worthOf = (one: number): number =>
    unitsOf(units, one).reduce(
      (sum, { health, at }) =>
        sum + 0.3 + 0.1 * health - 0.04 * Math.min(...SHRINES.map((to) => marsh.distance(at, to))),
      (3 * points[one]) / goal + 0.5 * shrinesHeld(units, one),
    );
  return 1 / (1 + Math.exp(worthOf(1 - side) - worthOf(side)));
}

/**
 * For each cell: the kind of unit there, its health (negative for a rival), whether
 * the seat leads it, a keg (negative for a rival's), a last sighting, and whether the cell is lit. Then the points, the clock, its kegs and its side.
 */
export function observe(view: View, player: number): number[] {
  const side = sideOf(player);
  const watchers = watchersOf(view.units, player);
  const signOf = (piece?: { owner: number }): number => (piece ? (sideOf(piece.owner) === side ? 1 : -1) : 0);
  const cells = marsh.cells.flatMap((cell) => {
    const unit = unitAt(view.units, cell);
    return [
      ...Kind.options.map((kind) => Number(unit?.kind === kind)),
      unit ? (signOf(unit) * unit.health) / KINDS[unit.kind].health : 0,
      Number(unit?.owner === player),
      signOf(unitAt(view.kegs, cell)),
      Number(unitAt(view.ghosts.at(player) ?? [], cell) !== undefined),
      Number(isLit(watchers, cell)),
    ];
  });
  const kegs = view.units.reduce((sum, unit) => sum + (unit.kegs ?? 0), 0);
  const totals = [view.points[side] / view.goal, view.points[1 - side] / view.goal, view.orders / view.lastOrder];
  return [...cells, ...totals, kegs / KEGS, side];
}
