import type { Invariant, Transition } from "@turnlog/engine";
import { hasWall, isOnBoard } from "./map.ts";
import type { Command, Event } from "./schemas.ts";
import { isDeploying, type ReadonlyState, type ReadonlyUnit, type State } from "./state.ts";
import { KINDS } from "./tables.ts";
import { armyOf, equippedItem, mayEquip, unitLimit } from "./units.ts";

type Step = Transition<State, Command, Event>;

const onMap = (state: ReadonlyState): ReadonlyUnit[] => state.units.filter((unit) => unit.alive);

export const invariants: Record<string, Invariant<ReadonlyState>> = {
  "a cell holds one unit": (state) => new Set(onMap(state).map(({ x, y }) => `${x},${y}`)).size === onMap(state).length,
  "units stay on the map": (state) => state.units.every((unit) => isOnBoard(state, unit)),
  "a unit's id is its index": (state) => state.units.every((unit, index) => unit.id === index),
  "row 0 has no wall": (state) => state.walls.every((_, x) => !hasWall(state, x, 0)),
  "HP stays between 0 and the maximum": (state) => state.units.every(({ hp, maxHp }) => hp >= 0 && hp <= maxHp),
  "a unit is on the map just while it has HP and its player is in": (state) =>
    state.units.every((unit) => unit.alive === (unit.hp > 0 && state.remaining.includes(unit.owner))),
  "no unit carries more than it can": (state) =>
    state.units.every((unit) => unit.items.length <= KINDS[unit.kind].carries),
  "only permitted items are equipped": (state) =>
    state.units.every((unit) => {
      const item = equippedItem(unit);
      return item ? mayEquip(unit, item) : unit.equipped === null;
    }),
  "no army outgrows its share of the map": (state) =>
    state.remaining.every((player) => armyOf(state, player).length <= unitLimit(state)),
  "in battle, every remaining player has a unit": (state) =>
    isDeploying(state) || state.remaining.every((player) => armyOf(state, player).length > 0),
  "no remaining player has lost a hero": (state) =>
    state.units.every((unit) => unit.kind !== "hero" || unit.alive || !state.remaining.includes(unit.owner)),
  "the turn belongs to one of several remaining players": (state) =>
    state.winners !== null || (state.remaining.length > 1 && state.remaining.includes(state.turnOwner)),
  "no round passes the limit": (state) => state.rounds === null || state.round <= state.rounds,
};

function inventory(state: ReadonlyState): string {
  const items = state.units.flatMap((unit) => unit.items);
  return String(items.map(({ kind, power, minRange, maxRange }) => `${kind} ${power} ${minRange} ${maxRange}`).sort());
}

export const stepInvariants: Record<string, Invariant<Step>> = {
  "trades and battles conserve items": ({ before, after }) =>
    isDeploying(before) || inventory(before) === inventory(after),
  "only using an item changes HP": ({ before, command, after }) =>
    command.type === "useItemOn" || before.units.every(({ id, hp }) => after.units[id].hp === hp),
  "only its one move a turn shifts a unit": ({ before, command, after }) =>
    before.units.every(({ id, x, y, moved }) => {
      const mayMove = command.type === "move" && command.unit === id && !moved;
      return mayMove || (after.units[id].x === x && after.units[id].y === y);
    }),
  "no unit returns to the map": ({ before, after }) =>
    before.units.every(({ id, alive }) => alive || !after.units[id].alive),
  "whoever closes a round does not open the next": ({ before, after }) =>
    isDeploying(before) || after.round === before.round || after.turnOwner !== before.turnOwner,
};
