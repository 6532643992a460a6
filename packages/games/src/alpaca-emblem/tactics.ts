import type { Point } from "turnlog";
import { blowsOf, covers, damageOf, healingOf, suits, weaponOf } from "./combat.ts";
import { Distances } from "./distances.ts";
import { movesOf } from "./legal.ts";
import { areLinked, openDistance } from "./map.ts";
import type { ItemView, StateView, UnitView } from "./state.ts";
import { equippedItem, hasRoom, mayEquip } from "./units.ts";

/** What the scripted bot cares about, in points that are each worth one HP of damage to a common enemy. */
const WORTH = {
  kill: 120,
  heroKill: 10_000,
  heroHp: 1.5,
  /** Extra for each HP taken from a unit that is nearly dead, so that the army gangs up. */
  focus: 1,
  counterHp: 0.5,
  step: 4,
  delivery: 20,
  threatHp: 0.04,
  heroThreatHp: 0.25,
  /** For a hero to stand where the enemy could kill it in one turn. */
  heroInPeril: 300,
};

/** An item to use, by its index, and on whom. */
interface Use {
  readonly item: number;
  readonly target: UnitView;
  readonly worth: number;
}

/** Where a unit should stand, and what it should do there. */
export interface Plan {
  readonly cell: Point;
  readonly use: Use | undefined;
}

export function best<T>(options: readonly T[], worthOf: (option: T) => number): T | undefined {
  const worths = options.map(worthOf);
  return options[worths.indexOf(worths.reduce((most, worth) => Math.max(most, worth), -Infinity))];
}

/** Whether an item is of no use to its carrier, and a better one of its kind than the ally has. */
export function shouldGive(unit: UnitView, item: ItemView, ally: UnitView): boolean {
  if (mayEquip(unit, item) || !mayEquip(ally, item) || !hasRoom(ally)) return false;
  return !ally.items.some((own) => own.kind === item.kind && own.power >= item.power);
}

/** Weighs every cell that a unit can reach. What it has equipped plays no part, so equipping never changes the plan. */
export function planFor(state: StateView, unit: UnitView): Plan {
  const others = state.units.filter((other) => other.alive && other !== unit);
  const allies = others.filter((other) => other.owner === unit.owner);
  const enemies = others.filter((other) => other.owner !== unit.owner);
  const usable = unit.items.filter((item) => mayEquip(unit, item));
  const range = Math.max(0, ...usable.map((item) => item.maxRange));
  const near = others.flatMap((other) => {
    const limit = Math.max(range, other.movement + (weaponOf(other)?.maxRange ?? 0));
    const matters = other.owner !== unit.owner || unit.kind === "cleric";
    const isNear = matters && openDistance(unit, other) <= limit + unit.movement;
    return isNear ? [{ other, distances: new Distances(state, other, limit) }] : [];
  });
  const customers = allies.filter((ally) => unit.items.some((item) => shouldGive(unit, item, ally)));
  const goal = goalOf(unit, usable, customers, allies, enemies);
  const toGoal = goal && new Distances(state, goal);

  const plans = [unit, ...movesOf(state, unit)].map((cell) => {
    let use: Use | undefined;
    let threat = 0;
    for (const { other, distances } of near) {
      const away = distances.to(cell.x, cell.y);
      if (other.owner !== unit.owner) threat += threatOf(other, usable[0], away);
      for (const item of unit.acted ? [] : usable) {
        const worth = suits(unit, item, other) && covers(item, away) ? worthOfUse(unit, item, other, away) : 0;
        if (worth > (use?.worth ?? 0)) use = { item: unit.items.indexOf(item), target: other, worth };
      }
    }
    const delivery = customers.some((ally) => areLinked(state, cell, ally)) ? WORTH.delivery : 0;
    const gap = Math.max(0, (toGoal?.to(cell.x, cell.y) ?? 0) - range);
    return { cell, use, worth: (use?.worth ?? 0) + delivery - gap * WORTH.step - fearOf(unit, threat) };
  });
  return best(plans, (plan) => plan.worth) ?? { cell: unit, use: undefined };
}

/** Whom to walk towards: a porter to whoever needs its load, a healer to the wounded, and the rest to the enemy. */
function goalOf(
  unit: UnitView,
  usable: readonly ItemView[],
  customers: readonly UnitView[],
  allies: readonly UnitView[],
  enemies: readonly UnitView[],
): UnitView | undefined {
  const nearness = (other: UnitView): number => -openDistance(unit, other);
  if (usable.length === 0) return best(customers, nearness);
  if (unit.kind === "cleric") return best(allies, (ally) => ally.maxHp - ally.hp + nearness(ally) * WORTH.step);
  return best(enemies, nearness);
}

function worthOfUse(unit: UnitView, item: ItemView, target: UnitView, away: number): number {
  if (item.kind === "staff") return healingOf(unit, item, target).amount * hpWorth(target);
  const [attack, counter] = blowsOf(unit, item, target, away);
  const gain = attack.amount * (hpWorth(target) + WORTH.focus * (1 - attack.hp / target.maxHp));
  if (attack.hp === 0) return gain + killWorth(target);
  if (!counter) return gain;
  return gain - counter.amount * hpWorth(unit) * WORTH.counterHp - (counter.hp === 0 ? killWorth(unit) : 0);
}

function hpWorth(unit: UnitView): number {
  if (unit.kind === "hero") return WORTH.heroHp;
  return equippedItem(unit) ? 1 : 0.5;
}

function killWorth(unit: UnitView): number {
  return unit.kind === "hero" ? WORTH.heroKill : WORTH.kill;
}

/** The damage that an enemy could deal in its next turn to a unit that far away. */
function threatOf(enemy: UnitView, against: ItemView | undefined, away: number): number {
  const weapon = weaponOf(enemy);
  return weapon && away <= enemy.movement + weapon.maxRange ? damageOf(weapon, against) : 0;
}

function fearOf(unit: UnitView, threat: number): number {
  if (unit.kind !== "hero") return threat * WORTH.threatHp;
  return threat * WORTH.heroThreatHp + (threat >= unit.hp ? WORTH.heroInPeril : 0);
}
