import type { Refusal } from "@turnlog/engine";
import { distance, rulerAt } from "./map.ts";
import type { Command, CommandOf, EventOf, Turn } from "./schemas.ts";
import type { ReadonlyItem, ReadonlyState, ReadonlyUnit } from "./state.ts";
import { BEATS, BOOKS, STRONG_FACTOR, WEAK_PENALTY } from "./tables.ts";
import { defeat } from "./turns.ts";
import { armyOf, equippedItem, fullName, itemName, unitName } from "./units.ts";

/** A14: a staff is used on allies and a weapon on enemies, within range and once a turn. */
export function refuseUse(state: ReadonlyState, unit: ReadonlyUnit, target: ReadonlyUnit): Refusal | undefined {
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

/** A14: a unit uses its equipped item once a turn, on a unit within the item's range. */
export function addUses(commands: Command[], state: ReadonlyState, unit: ReadonlyUnit): void {
  const item = equippedItem(unit);
  if (!item) return;
  const distanceTo = rulerAt(state, unit, item.maxRange);
  for (const target of state.units) {
    if (target.alive && suits(unit, item, target) && covers(item, distanceTo(target))) {
      commands.push({ type: "useItemOn", unit: unit.id, target: target.id });
    }
  }
}

/** A14: a staff heals, and anything else attacks. */
export function useItem(turn: Turn, command: CommandOf<"useItemOn">): void {
  const unit = turn.state.units[command.unit];
  const target = turn.state.units[command.target];
  const item = equippedItem(unit);
  if (item?.kind === "staff") turn.emit(healingOf(unit, item, target));
  else if (item) fight(turn, unit, item, target);
}

export type Blow = EventOf<"unitDamaged">["blow"];

/** A15: whether a weapon is strong, weak or plain against what the other has equipped. */
function blowOf(weapon: ReadonlyItem, against: ReadonlyItem | undefined): Blow {
  if (!against) return "plain";
  if (BEATS[weapon.kind] === against.kind) return "strong";
  if (BEATS[against.kind] === weapon.kind) return "weak";
  return BOOKS.includes(weapon.kind) === BOOKS.includes(against.kind) ? "plain" : "strong";
}

/** A15: a blow's damage follows from the striker's power and from what the other has equipped. */
export function damageOf(weapon: ReadonlyItem, against: ReadonlyItem | undefined): number {
  const blow = blowOf(weapon, against);
  if (blow === "strong") return weapon.power * STRONG_FACTOR;
  return blow === "weak" ? Math.max(0, weapon.power - WEAK_PENALTY) : weapon.power;
}

export function covers(item: ReadonlyItem, away: number): boolean {
  return item.minRange <= away && away <= item.maxRange;
}

/** A14: a staff is for another ally, and anything else for an enemy. */
function suits(unit: ReadonlyUnit, item: ReadonlyItem, target: ReadonlyUnit): boolean {
  return item.kind === "staff" ? target.owner === unit.owner && target !== unit : target.owner !== unit.owner;
}

/** What a unit would strike with: its equipped item, unless that is a staff. */
export function weaponOf(unit: ReadonlyUnit): ReadonlyItem | undefined {
  const item = equippedItem(unit);
  return item?.kind === "staff" ? undefined : item;
}

/** A16, A17: the blows of a combat, without striking them. The first is the attacker's. */
export function blowsOf(
  attacker: ReadonlyUnit,
  weapon: ReadonlyItem,
  defender: ReadonlyUnit,
  away: number,
): EventOf<"unitDamaged">[] {
  const attack = strike(attacker, weapon, defender, equippedItem(defender));
  const answer = weaponOf(defender);
  const strikesBack = attack.hp > 0 && answer && covers(answer, away);
  return strikesBack ? [attack, strike(defender, answer, attacker, weapon)] : [attack];
}

function strike(
  by: ReadonlyUnit,
  weapon: ReadonlyItem,
  target: ReadonlyUnit,
  against?: ReadonlyItem,
): EventOf<"unitDamaged"> {
  const amount = Math.min(target.hp, damageOf(weapon, against));
  const blow = blowOf(weapon, against);
  return { type: "unitDamaged", unit: target.id, by: by.id, amount, hp: target.hp - amount, blow };
}

/** A18: a staff restores its power in HP, up to the unit's maximum. */
export function healingOf(cleric: ReadonlyUnit, staff: ReadonlyItem, target: ReadonlyUnit): EventOf<"unitHealed"> {
  const amount = Math.min(staff.power, target.maxHp - target.hp);
  const hp = Math.min(target.maxHp, target.hp + staff.power);
  return { type: "unitHealed", unit: target.id, by: cleric.id, amount, hp };
}

/** A16, A17, A19, A20: the attacker strikes first, and a defender that survives answers if it can. */
function fight(turn: Turn, attacker: ReadonlyUnit, weapon: ReadonlyItem, defender: ReadonlyUnit): void {
  const { state, emit } = turn;
  for (const blow of blowsOf(attacker, weapon, defender, distance(state, attacker, defender, weapon.maxRange))) {
    emit(blow);
  }
  const fallen = [defender, attacker].find((unit) => unit.hp === 0);
  if (fallen) emit({ type: "unitDied", unit: fallen.id });
  emit({ type: "combatEnded", attacker: attacker.id, defender: defender.id });
  if (fallen?.kind === "hero") defeat(turn, fallen.owner, "heroDied");
  else if (fallen && armyOf(state, fallen.owner).length === 0) defeat(turn, fallen.owner, "lastUnitDied");
}
