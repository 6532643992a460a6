import type { Point, Refusal } from "turnlog";
import { covers } from "./combat.ts";
import type { Command, CommandOf } from "./commands.ts";
import { armyLimit } from "./deployment.ts";
import { distance } from "./distances.ts";
import { areLinked, isOnMap } from "./map.ts";
import { cellName, fullName, itemName, SEATS, unitName } from "./names.ts";
import { isDeploying, type StateView, type UnitView } from "./state.ts";
import { SPARE_ITEMS } from "./tables.ts";
import { armyOf, equippedItem, hasHero, hasRoom, mayEquip, unitAt } from "./units.ts";

type Verdict = Refusal | undefined;

const no = (code: string, message: string): Refusal => ({ code, message });

export function refuse(state: StateView, command: Command, player: number): Verdict {
  if (command.type === "resign") {
    return state.remaining.includes(player) ? undefined : no("already-out", `${SEATS[player].name} is already out.`);
  }
  if (command.type === "endTurn") {
    const leaderless = isDeploying(state) && !hasHero(armyOf(state, player));
    return leaderless ? no("no-hero", "Place a hero before you end your deployment.") : undefined;
  }
  const deploys = command.type === "placeUnit" || command.type === "grantItem";
  if (deploys && !isDeploying(state)) return no("deployment-over", "The battle has begun: nothing more is deployed.");
  if (!deploys && isDeploying(state)) return no("still-deploying", "Units wait until every army is deployed.");
  if (command.type === "placeUnit") return refusePlacement(state, command, player);

  const absent = refuseAbsent(state, command.unit, "unit");
  if (absent) return absent;
  const unit = state.units[command.unit];
  if (unit.owner !== player) return no("not-your-unit", `${fullName(state, unit)} is not yours to command.`);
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
      if (state.grants >= SPARE_ITEMS)
        return no("no-grants-left", `You have granted all ${SPARE_ITEMS} of your items.`);
      return refuseLoad(state, unit);
  }
}

function refuseAbsent(state: StateView, id: number, role: "unit" | "target"): Verdict {
  const unit = state.units.at(id);
  if (!unit) return no(`no-such-${role}`, `There is no unit ${id}.`);
  if (!unit.alive) return no(`${role}-gone`, `${fullName(state, unit)} has left the map.`);
}

function refuseItem(state: StateView, unit: UnitView, item: number): Verdict {
  const { length } = unit.items;
  if (item >= length) return no("no-such-item", `${unitName(state, unit)} has no item ${item}; it carries ${length}.`);
}

function refuseLoad(state: StateView, unit: UnitView): Verdict {
  if (!hasRoom(unit)) return no("no-room", `${unitName(state, unit)} already carries ${unit.items.length} items.`);
}

function refuseCell(state: StateView, cell: Point): Verdict {
  if (!isOnMap(state, cell)) return no("off-map", `${cellName(cell)} is off the map; x and y are 0–${state.size - 1}.`);
  const occupant = unitAt(state, cell);
  if (occupant) return no("cell-taken", `${fullName(state, occupant)} stands on ${cellName(cell)}.`);
}

/** A6, A7 */
function refusePlacement(state: StateView, command: CommandOf<"placeUnit">, player: number): Verdict {
  const army = armyOf(state, player);
  const limit = armyLimit(state);
  if (army.length >= limit) return no("army-full", `Your army is full: the limit is ${limit}.`);
  if (command.preset === "hero" && hasHero(army)) return no("second-hero", "An army has exactly one hero.");
  if (command.preset !== "hero" && !hasHero(army) && army.length === limit - 1) {
    return no("hero-needed", `The last place in an army of ${limit} must go to its hero.`);
  }
  return refuseCell(state, command);
}

/** A11 */
function refuseMove(state: StateView, unit: UnitView, to: Point): Verdict {
  if (unit.moved) return no("already-moved", `${unitName(state, unit)} has already moved this turn.`);
  const unfit = refuseCell(state, to);
  if (unfit || distance(state, unit, to, unit.movement) <= unit.movement) return unfit;
  const away = distance(state, unit, to);
  return no("too-far", `${unitName(state, unit)} moves up to ${unit.movement}; ${cellName(to)} is ${away} away.`);
}

/** A12 */
function refuseEquip(state: StateView, unit: UnitView, index: number): Verdict {
  const item = unit.items[index];
  if (!mayEquip(unit, item)) return no("cannot-equip", `${unitName(state, unit)} may not equip the ${itemName(item)}.`);
  if (unit.equipped === index) {
    return no("already-equipped", `${unitName(state, unit)} already has that ${itemName(item)} equipped.`);
  }
}

/** A13 */
function refuseTrade(state: StateView, unit: UnitView, target: UnitView): Verdict {
  if (target === unit) return no("trade-with-self", `${unitName(state, unit)} cannot trade with itself.`);
  if (target.owner !== unit.owner) return no("trade-with-enemy", `${fullName(state, target)} is not an ally.`);
  if (areLinked(state, unit, target)) return refuseLoad(state, target);
  const away = distance(state, unit, target);
  return no("not-adjacent", `A trade needs a distance of 1; ${unitName(state, target)} is ${away} away.`);
}

/** A14 */
function refuseUse(state: StateView, unit: UnitView, target: UnitView): Verdict {
  const name = unitName(state, unit);
  const item = equippedItem(unit);
  if (unit.acted) return no("already-acted", `${name} has already used an item this turn.`);
  if (!item) return no("nothing-equipped", `${name} has nothing equipped.`);
  if (target === unit) return no("use-on-self", `${name} cannot use its ${itemName(item)} on itself.`);
  const allied = target.owner === unit.owner;
  if (item.kind === "staff" && !allied)
    return no("heal-enemy", `A staff heals allies; ${fullName(state, target)} is not one.`);
  if (item.kind !== "staff" && allied) return no("attack-ally", `${name} will not attack an ally.`);
  if (covers(item, distance(state, unit, target, item.maxRange))) return undefined;
  const range = `${item.minRange}–${item.maxRange}`;
  const away = distance(state, unit, target);
  return no("out-of-range", `${name}'s ${itemName(item)} reaches ${range} cells; the target is ${away} away.`);
}
