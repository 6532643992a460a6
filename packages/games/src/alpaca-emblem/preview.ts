import { blowsOf, healingOf } from "./combat.ts";
import { distance } from "./distances.ts";
import type { EventOf } from "./events.ts";
import { fullName, hpText, itemName } from "./names.ts";
import type { ReadonlyItem, ReadonlyState, ReadonlyUnit } from "./state.ts";

/** What using an item would do. Combat has no dice, so this is exactly what will happen. */
export function previewUse(state: ReadonlyState, unit: ReadonlyUnit, item: ReadonlyItem, target: ReadonlyUnit): string {
  const name = fullName(state, target);
  if (item.kind === "staff") return `${name} ${hpText(target.hp)}→${hpText(healingOf(unit, item, target).hp)}`;
  const [attack, counter] = blowsOf(unit, item, target, distance(state, unit, target, item.maxRange));
  const answer = counter ? `strikes back: ${outcomeOf(unit, counter)}` : "no counter";
  return `${name} ${outcomeOf(target, attack)} · ${answer}`;
}

function outcomeOf(victim: ReadonlyUnit, { hp, blow }: EventOf<"unitDamaged">): string {
  return `${hpText(victim.hp)}→${hpText(hp)}${blow === "plain" ? "" : ` (${blow})`}${hp === 0 ? ", falls" : ""}`;
}

/** "bow (power 40, range 2–6)" */
export function itemFacts(item: ReadonlyItem): string {
  return `${itemName(item)} (power ${item.power}, range ${item.minRange}–${item.maxRange})`;
}

/** "Red Archer: 250/250 HP, move 3, bow (power 40, range 2–6)" */
export function unitFacts(state: ReadonlyState, unit: ReadonlyUnit): string {
  const held = unit.equipped === null ? "nothing equipped" : itemFacts(unit.items[unit.equipped]);
  return `${fullName(state, unit)}: ${hpText(unit.hp)}/${hpText(unit.maxHp)} HP, move ${unit.movement}, ${held}`;
}
