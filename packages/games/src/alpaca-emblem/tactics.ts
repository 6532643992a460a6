import type { Point, Random } from "@turnlog/engine";
import { areLinked, openDistance } from "./board.ts";
import { blowsOf, covers, damageOf, healingOf, weaponOf } from "./combat.ts";
import { Distances } from "./distances.ts";
import { movesOf } from "./legal.ts";
import type { ReadonlyItem, ReadonlyState, ReadonlyUnit } from "./state.ts";
import { equippedItem, hasRoom, mayEquip } from "./units.ts";

/** What the scripted bot cares about, in points that are each worth one HP of damage to a common enemy. */
const WORTH = {
  kill: 120,
  heroKill: 10_000,
  heroHp: 1.5,
  unarmedHp: 0.5,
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
  readonly target: ReadonlyUnit;
  readonly worth: number;
}

/** Where a unit should stand, and what it should do there. */
export interface Tactic {
  readonly cell: Point;
  readonly use: Use | undefined;
}

/** Another unit, with the distances from it. */
interface Nearby {
  readonly other: ReadonlyUnit;
  readonly distances: Distances;
}

function best<T>(options: readonly T[], worthOf: (option: T) => number): T | undefined {
  const worths = options.map(worthOf);
  return options[worths.indexOf(worths.reduce((most, worth) => Math.max(most, worth), -Infinity))];
}

/** Whether an item is of no use to its carrier, and a better one of its kind than the ally has. */
export function shouldGive(unit: ReadonlyUnit, item: ReadonlyItem, ally: ReadonlyUnit): boolean {
  if (mayEquip(unit, item) || !mayEquip(ally, item) || !hasRoom(ally)) return false;
  return !ally.items.some((own) => own.kind === item.kind && own.power >= item.power);
}

/** Weighs every cell that a unit can reach. What it has equipped plays no part, so equipping never changes the plan. */
export function planFor(state: ReadonlyState, unit: ReadonlyUnit, random: Random): Tactic {
  const others = state.units.filter((other) => other.alive && other !== unit);
  const allies = others.filter((other) => other.owner === unit.owner);
  const enemies = others.filter((other) => other.owner !== unit.owner);
  const usable = unit.items.filter((item) => mayEquip(unit, item));
  const range = Math.max(0, ...usable.map((item) => item.maxRange));
  const foes = within(state, unit, enemies, (enemy) => Math.max(range, strikingDistance(enemy)));
  const targets = unit.acted ? [] : unit.kind === "cleric" ? within(state, unit, allies, () => range) : foes;
  const customers = allies.filter((ally) => unit.items.some((item) => shouldGive(unit, item, ally)));
  const goal = goalOf(unit, usable, customers, allies, enemies);
  const toGoal = goal && new Distances(state, goal);

  // Of equally good cells the first is taken: staying put, or else any, so that no side of the map is favoured.
  const plans = [unit, ...random.shuffle(movesOf(state, unit))].map((cell) => {
    const use = bestUse(unit, usable, targets, cell);
    const delivery = customers.some((ally) => areLinked(state, cell, ally)) ? WORTH.delivery : 0;
    const gap = Math.max(0, (toGoal?.to(cell.x, cell.y) ?? 0) - range);
    const fear = fearOf(unit, threatAt(cell, foes, usable.at(0)));
    return { cell, use, worth: (use?.worth ?? 0) + delivery - gap * WORTH.step - fear };
  });
  return best(plans, (plan) => plan.worth) ?? plans[0];
}

/** Those of `others` that could be within their limit of the unit once it has moved. */
function within(
  state: ReadonlyState,
  unit: ReadonlyUnit,
  others: readonly ReadonlyUnit[],
  limitOf: (other: ReadonlyUnit) => number,
): Nearby[] {
  return others
    .filter((other) => openDistance(unit, other) <= limitOf(other) + unit.movement)
    .map((other) => ({ other, distances: new Distances(state, other, limitOf(other)) }));
}

function bestUse(
  unit: ReadonlyUnit,
  usable: readonly ReadonlyItem[],
  targets: readonly Nearby[],
  cell: Point,
): Use | undefined {
  let use: Use | undefined;
  for (const { other: target, distances } of targets) {
    const away = distances.to(cell.x, cell.y);
    for (const item of usable) {
      const worth = covers(item, away) ? worthOfUse(unit, item, target, away) : 0;
      if (worth > (use?.worth ?? 0)) use = { item: unit.items.indexOf(item), target, worth };
    }
  }
  return use;
}

/** Whom to walk towards: a porter to whoever needs its load, a healer to the wounded, and the rest to the enemy. */
function goalOf(
  unit: ReadonlyUnit,
  usable: readonly ReadonlyItem[],
  customers: readonly ReadonlyUnit[],
  allies: readonly ReadonlyUnit[],
  enemies: readonly ReadonlyUnit[],
): ReadonlyUnit | undefined {
  const nearness = (other: ReadonlyUnit): number => -openDistance(unit, other);
  if (usable.length === 0) return best(customers, nearness);
  if (unit.kind === "cleric") return best(allies, (ally) => ally.maxHp - ally.hp + nearness(ally) * WORTH.step);
  return best(enemies, nearness);
}

function worthOfUse(unit: ReadonlyUnit, item: ReadonlyItem, target: ReadonlyUnit, away: number): number {
  if (item.kind === "staff") return healingOf(unit, item, target).amount * hpWorth(target);
  const [attack, counter] = blowsOf(unit, item, target, away);
  const gain = attack.amount * (hpWorth(target) + WORTH.focus * (1 - attack.hp / target.maxHp));
  if (attack.hp === 0) return gain + killWorth(target);
  if (!counter) return gain;
  return gain - counter.amount * hpWorth(unit) * WORTH.counterHp - (counter.hp === 0 ? killWorth(unit) : 0);
}

function hpWorth(unit: ReadonlyUnit): number {
  if (unit.kind === "hero") return WORTH.heroHp;
  return equippedItem(unit) ? 1 : WORTH.unarmedHp;
}

function killWorth(unit: ReadonlyUnit): number {
  return unit.kind === "hero" ? WORTH.heroKill : WORTH.kill;
}

function strikingDistance(enemy: ReadonlyUnit): number {
  return enemy.movement + (weaponOf(enemy)?.maxRange ?? 0);
}

/** The damage that the enemies could deal in their next turn to a unit on a cell. */
function threatAt(cell: Point, foes: readonly Nearby[], against: ReadonlyItem | undefined): number {
  let threat = 0;
  for (const { other, distances } of foes) {
    const weapon = weaponOf(other);
    if (weapon && distances.to(cell.x, cell.y) <= strikingDistance(other)) threat += damageOf(weapon, against);
  }
  return threat;
}

function fearOf(unit: ReadonlyUnit, threat: number): number {
  if (unit.kind !== "hero") return threat * WORTH.threatHp;
  return threat * WORTH.heroThreatHp + (threat >= unit.hp ? WORTH.heroInPeril : 0);
}
