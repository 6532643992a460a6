import type { Point, Refusal } from "@turnlog/engine";
import { areLinked, isOnBoard } from "./board.ts";
import { covers } from "./combat.ts";
import type { Command, CommandOf } from "./commands.ts";
import { armyLimit } from "./deployment.ts";
import { distance } from "./distances.ts";
import { cellName, fullName, itemName, SEATS, unitName } from "./names.ts";
import { isDeploying, type ReadonlyState, type ReadonlyUnit } from "./state.ts";
import { SPARE_ITEMS } from "./tables.ts";
import { armyOf, equippedItem, hasHero, hasRoom, mayEquip, unitAt } from "./units.ts";

export function refuse(state: ReadonlyState, command: Command, player: number): Refusal | undefined {
  if (command.type === "resign") {
    if (state.remaining.includes(player)) return undefined;
    return { code: "already-out", message: `${SEATS[player].name} is already out.` };
  }
  if (command.type === "endTurn") {
    if (!isDeploying(state) || hasHero(armyOf(state, player))) return undefined;
    return { code: "no-hero", message: "Place a hero before you end your deployment." };
  }
  const deploys = command.type === "placeUnit" || command.type === "grantItem";
  if (deploys && !isDeploying(state)) {
    return { code: "deployment-over", message: "The battle has begun: nothing more is deployed." };
  }
  if (!deploys && isDeploying(state)) {
    return { code: "still-deploying", message: "Units wait until every army is deployed." };
  }
  if (command.type === "placeUnit") return refusePlacement(state, command, player);

  const absent = refuseAbsent(state, command.unit, "unit");
  if (absent) return absent;
  const unit = state.units[command.unit];
  if (unit.owner !== player) {
    return { code: "not-your-unit", message: `${fullName(state, unit)} is not yours to command.` };
  }
  switch (command.type) {
    case "move":
      return refuseMove(state, unit, command);
    case "equip":
      return refuseItem(state, unit, command.item) ?? refuseEquip(state, unit, command.item);
    case "trade":
      return (
        refuseItem(state, unit, command.item) ??
        refuseAbsent(state, command.target, "target") ??
        refuseTrade(state, unit, state.units[command.target])
      );
    case "useItemOn":
      return refuseAbsent(state, command.target, "target") ?? refuseUse(state, unit, state.units[command.target]);
    case "grantItem":
      if (state.grants >= SPARE_ITEMS) {
        return { code: "no-grants-left", message: `You have granted all ${SPARE_ITEMS} of your items.` };
      }
      return refuseLoad(state, unit);
  }
}

function refuseAbsent(state: ReadonlyState, id: number, role: "unit" | "target"): Refusal | undefined {
  const unit = state.units.at(id);
  if (!unit) return { code: `no-such-${role}`, message: `There is no unit ${id}.` };
  if (!unit.alive) return { code: `${role}-gone`, message: `${fullName(state, unit)} has left the map.` };
}

function refuseItem(state: ReadonlyState, unit: ReadonlyUnit, item: number): Refusal | undefined {
  const { length } = unit.items;
  if (item >= length) {
    return { code: "no-such-item", message: `${unitName(state, unit)} has no item ${item}; it carries ${length}.` };
  }
}

function refuseLoad(state: ReadonlyState, unit: ReadonlyUnit): Refusal | undefined {
  if (!hasRoom(unit)) {
    return { code: "no-room", message: `${unitName(state, unit)} already carries ${unit.items.length} items.` };
  }
}

function refuseCell(state: ReadonlyState, cell: Point): Refusal | undefined {
  if (!isOnBoard(state, cell)) {
    return { code: "off-map", message: `${cellName(cell)} is off the map; x and y are 0–${state.size - 1}.` };
  }
  const occupant = unitAt(state, cell);
  if (occupant) return { code: "cell-taken", message: `${fullName(state, occupant)} stands on ${cellName(cell)}.` };
}

/** A6, A7: an army is placed on free cells, within the limit on its size. */
function refusePlacement(state: ReadonlyState, command: CommandOf<"placeUnit">, player: number): Refusal | undefined {
  const army = armyOf(state, player);
  const limit = armyLimit(state);
  if (army.length >= limit) return { code: "army-full", message: `Your army is full: the limit is ${limit}.` };
  if (command.preset === "hero" && hasHero(army)) {
    return { code: "second-hero", message: "An army has exactly one hero." };
  }
  if (command.preset !== "hero" && !hasHero(army) && army.length === limit - 1) {
    return { code: "hero-needed", message: `The last place in an army of ${limit} must go to its hero.` };
  }
  return refuseCell(state, command);
}

/** A11: a move must be the first of the turn, and reach a free cell. */
function refuseMove(state: ReadonlyState, unit: ReadonlyUnit, to: Point): Refusal | undefined {
  if (unit.moved) return { code: "already-moved", message: `${unitName(state, unit)} has already moved this turn.` };
  const unfit = refuseCell(state, to);
  if (unfit || distance(state, unit, to, unit.movement) <= unit.movement) return unfit;
  const away = distance(state, unit, to);
  return {
    code: "too-far",
    message: `${unitName(state, unit)} moves up to ${unit.movement}; ${cellName(to)} is ${away} away.`,
  };
}

/** A12: a unit equips only an item that it carries and can use. */
function refuseEquip(state: ReadonlyState, unit: ReadonlyUnit, index: number): Refusal | undefined {
  const item = unit.items[index];
  if (!mayEquip(unit, item)) {
    return { code: "cannot-equip", message: `${unitName(state, unit)} may not equip the ${itemName(item)}.` };
  }
  if (unit.equipped === index) {
    return {
      code: "already-equipped",
      message: `${unitName(state, unit)} already has that ${itemName(item)} equipped.`,
    };
  }
}

/** A13: items go only to a neighbouring ally that has room. */
function refuseTrade(state: ReadonlyState, unit: ReadonlyUnit, target: ReadonlyUnit): Refusal | undefined {
  if (target === unit) {
    return { code: "trade-with-self", message: `${unitName(state, unit)} cannot trade with itself.` };
  }
  if (target.owner !== unit.owner) {
    return { code: "trade-with-enemy", message: `${fullName(state, target)} is not an ally.` };
  }
  if (areLinked(state, unit, target)) return refuseLoad(state, target);
  const away = distance(state, unit, target);
  return {
    code: "not-adjacent",
    message: `A trade needs a distance of 1; ${unitName(state, target)} is ${away} away.`,
  };
}

/** A14: a staff is used on allies and a weapon on enemies, within range and once a turn. */
function refuseUse(state: ReadonlyState, unit: ReadonlyUnit, target: ReadonlyUnit): Refusal | undefined {
  const name = unitName(state, unit);
  const item = equippedItem(unit);
  if (unit.acted) return { code: "already-acted", message: `${name} has already used an item this turn.` };
  if (!item) return { code: "nothing-equipped", message: `${name} has nothing equipped.` };
  if (target === unit) return { code: "use-on-self", message: `${name} cannot use its ${itemName(item)} on itself.` };
  const allied = target.owner === unit.owner;
  if (item.kind === "staff" && !allied) {
    return { code: "heal-enemy", message: `A staff heals allies; ${fullName(state, target)} is not one.` };
  }
  if (item.kind !== "staff" && allied) return { code: "attack-ally", message: `${name} will not attack an ally.` };
  if (covers(item, distance(state, unit, target, item.maxRange))) return undefined;
  const range = `${item.minRange}–${item.maxRange}`;
  const away = distance(state, unit, target);
  return {
    code: "out-of-range",
    message: `${name}'s ${itemName(item)} reaches ${range} cells; the target is ${away} away.`,
  };
}
