import type { Bot, Random } from "@turnlog/engine";
import { areLinked, sameCell } from "./board.ts";
import type { Command } from "./commands.ts";
import { armyLimit, cellsNearHome, standardArmy } from "./deployment.ts";
import type { Event } from "./events.ts";
import { isDeploying, type ReadonlyState, type ReadonlyUnit, type State } from "./state.ts";
import { BOOKS, SPARE_ITEMS } from "./tables.ts";
import { planFor, shouldGive } from "./tactics.ts";
import { armyOf, hasHero, hasRoom, mayEquip, unitAt } from "./units.ts";

/**
 * Hands out spare items, then gives each unit its best move and blow. It always ends its turn: an item is given only
 * to a unit that will keep it, and equipped only by a bare-handed unit or just before it is used.
 */
export const scripted: Bot<State, Command, Event> =
  ({ player }) =>
  ({ view, random }) => {
    const army = armyOf(view, player);
    if (isDeploying(view)) return deploy(view, player, army, random);
    return (
      firstOf(army, (unit) => supply(view, unit, army)) ?? firstOf(army, (unit) => act(view, unit, random)) ?? END_TURN
    );
  };

const END_TURN: Command = { type: "endTurn" };

function firstOf(
  army: readonly ReadonlyUnit[],
  order: (unit: ReadonlyUnit) => Command | undefined,
): Command | undefined {
  for (const unit of army) {
    const command = order(unit);
    if (command) return command;
  }
}

function supply(state: ReadonlyState, unit: ReadonlyUnit, army: readonly ReadonlyUnit[]): Command | undefined {
  const usable = unit.items.findIndex((item) => mayEquip(unit, item));
  if (unit.equipped === null && usable >= 0) return { type: "equip", unit: unit.id, item: usable };
  return firstOf(army, (ally) => {
    const item = areLinked(state, unit, ally) ? unit.items.findIndex((spare) => shouldGive(unit, spare, ally)) : -1;
    return item < 0 ? undefined : { type: "trade", unit: unit.id, item, target: ally.id };
  });
}

function act(state: ReadonlyState, unit: ReadonlyUnit, random: Random): Command | undefined {
  if (unit.moved && (unit.acted || unit.equipped === null)) return undefined;
  const { cell, use } = planFor(state, unit, random);
  if (!sameCell(cell, unit)) return { type: "move", unit: unit.id, x: cell.x, y: cell.y };
  if (!use) return undefined;
  if (use.item !== unit.equipped) return { type: "equip", unit: unit.id, item: use.item };
  return { type: "useItemOn", unit: unit.id, target: use.target.id };
}

/** The standard army, with the other two books for its sorcerer. */
function deploy(state: ReadonlyState, player: number, army: readonly ReadonlyUnit[], random: Random): Command {
  const cell = cellsNearHome(state, player).find((near) => !unitAt(state, near));
  if (cell && army.length < armyLimit(state)) {
    // It may be taking over an army that someone else began.
    const preset = hasHero(army) ? standardArmy(random)[army.length] : "hero";
    return { type: "placeUnit", preset, armed: true, x: cell.x, y: cell.y };
  }
  const sorcerer = army.find((unit) => unit.kind === "sorcerer" && hasRoom(unit));
  const kind = BOOKS.find((book) => !sorcerer?.items.some((item) => item.kind === book));
  return sorcerer && kind && state.grants < SPARE_ITEMS ? { type: "grantItem", unit: sorcerer.id, kind } : END_TURN;
}
