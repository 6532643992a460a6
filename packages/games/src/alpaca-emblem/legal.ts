import { areLinked } from "./board.ts";
import { covers, suits } from "./combat.ts";
import type { Command, CommandOf } from "./commands.ts";
import { armyLimit, cellsNearHome } from "./deployment.ts";
import { Distances, rulerAt } from "./distances.ts";
import { isDeploying, type ReadonlyState, type ReadonlyUnit } from "./state.ts";
import { ITEM_KINDS, PRESET_NAMES, SPARE_ITEMS } from "./tables.ts";
import { armyOf, equippedItem, hasHero, hasRoom, mayEquip, unitAt } from "./units.ts";

// Search calls this at every step, so each rule adds to one list rather than making its own.
export function legal(state: ReadonlyState, player: number): Command[] {
  if (isDeploying(state)) return deployments(state, player);
  const commands: Command[] = [];
  const army = armyOf(state, player);
  for (const unit of army) {
    if (!unit.acted) addUses(commands, state, unit);
    if (!unit.moved) addMoves(commands, state, unit);
    addEquips(commands, unit);
    addTrades(commands, state, unit, army);
  }
  commands.push({ type: "endTurn" });
  return commands;
}

/** Where a unit may go now. */
export function movesOf(state: ReadonlyState, unit: ReadonlyUnit): CommandOf<"move">[] {
  const moves: CommandOf<"move">[] = [];
  if (!unit.moved) addMoves(moves, state, unit);
  return moves;
}

/** A11: a unit moves once a turn, to a free cell within its movement. */
function addMoves(commands: Command[], state: ReadonlyState, unit: ReadonlyUnit): void {
  const distances = new Distances(state, unit, unit.movement);
  for (const other of state.units) if (other.alive) distances.exclude(other);
  const { id } = unit;
  distances.forEachInReach((x, y) => commands.push({ type: "move", unit: id, x, y }));
}

/** A12: a unit can switch to any other item that it is able to equip. */
function addEquips(commands: Command[], unit: ReadonlyUnit): void {
  for (let item = 0; item < unit.items.length; item++) {
    if (item !== unit.equipped && mayEquip(unit, unit.items[item]))
      commands.push({ type: "equip", unit: unit.id, item });
  }
}

/** A13: a unit can hand items to a neighbouring ally that has room. */
function addTrades(commands: Command[], state: ReadonlyState, unit: ReadonlyUnit, army: readonly ReadonlyUnit[]): void {
  if (unit.items.length === 0) return;
  for (const ally of army) {
    if (!areLinked(state, unit, ally) || !hasRoom(ally)) continue;
    for (let item = 0; item < unit.items.length; item++) {
      commands.push({ type: "trade", unit: unit.id, item, target: ally.id });
    }
  }
}

/** A14: a unit uses its equipped item once a turn, on a unit within the item's range. */
function addUses(commands: Command[], state: ReadonlyState, unit: ReadonlyUnit): void {
  const item = equippedItem(unit);
  if (!item) return;
  const distanceTo = rulerAt(state, unit, item.maxRange);
  for (const target of state.units) {
    if (target.alive && suits(unit, item, target) && covers(item, distanceTo(target))) {
      commands.push({ type: "useItemOn", unit: unit.id, target: target.id });
    }
  }
}

/** A7. A large map has some 300,000 placements, so only those near the player's home are listed. */
function deployments(state: ReadonlyState, player: number): Command[] {
  const army = armyOf(state, player);
  const places = armyLimit(state) - army.length;
  const led = hasHero(army);
  const presets = PRESET_NAMES.filter((preset) => (preset === "hero" ? !led : places > (led ? 0 : 1)));
  const cells = cellsNearHome(state, player).filter((cell) => !unitAt(state, cell));
  const commands: Command[] = [];
  for (const preset of presets) {
    for (const armed of [true, false])
      for (const { x, y } of cells) commands.push({ type: "placeUnit", preset, armed, x, y });
  }
  for (const unit of state.grants < SPARE_ITEMS ? army.filter(hasRoom) : []) {
    for (const kind of ITEM_KINDS) commands.push({ type: "grantItem", unit: unit.id, kind });
  }
  if (led) commands.push({ type: "endTurn" });
  return commands;
}
