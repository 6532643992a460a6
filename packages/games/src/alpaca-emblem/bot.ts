import type { Bot, Point, Random } from "@turnlog/engine";
import { blowsOf, covers, damageOf, healingOf, weaponOf } from "./combat.ts";
import { armyLimit, cellsNearHome, standardArmy } from "./deployment.ts";
import { areLinked, Distances, openDistance, sameCell } from "./map.ts";
import type { Command, Event } from "./schemas.ts";
import { isDeploying, type ReadonlyItem, type ReadonlyState, type ReadonlyUnit, type State } from "./state.ts";
import { BOOKS, SPARE_ITEMS } from "./tables.ts";
import { armyOf, equippedItem, hasHero, hasRoom, mayEquip, movesOf, unitAt } from "./units.ts";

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
function shouldGive(unit: ReadonlyUnit, item: ReadonlyItem, ally: ReadonlyUnit): boolean {
  if (mayEquip(unit, item) || !mayEquip(ally, item) || !hasRoom(ally)) return false;
  return !ally.items.some((own) => own.kind === item.kind && own.power >= item.power);
}

/** Weighs every cell that a unit can reach. What it has equipped plays no part, so equipping never changes the plan. */
function planFor(state: ReadonlyState, unit: ReadonlyUnit, random: Random): Tactic {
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

/** What a unit adds to its army's strength: so much for standing, for its health and for an item in hand. */
const STRENGTH = { standing: 100, hp: 1, heroHp: 2, equipped: 60 };
/** What a unit loses by being far from the enemy: at most `strength`, and half of that at `halfAt` cells out of range. */
const IDLENESS = { strength: 40, halfAt: 6 };
/** An unfinished match is never quite as good as a win, nor as bad as a loss. */
const MARGIN = 0.02;
/** How steeply the value rises with a lead: at 4, being a quarter stronger is worth about 0.65. */
const STEEPNESS = 4;

/** A player's strength against that of the strongest rival. */
export function evaluate(state: ReadonlyState, player: number): number {
  if (state.winners) return state.winners.includes(player) ? 1 / state.winners.length : 0;
  if (!state.remaining.includes(player)) return 0;
  const strengths = new Array<number>(state.players).fill(0);
  for (const unit of state.units) {
    if (!unit.alive) continue;
    const health = unit.hp * (unit.kind === "hero" ? STRENGTH.heroHp : STRENGTH.hp);
    strengths[unit.owner] += STRENGTH.standing + health + (unit.equipped === null ? 0 : STRENGTH.equipped);
    // Only the player's own: counted for both sides it would cancel out, and nothing would draw the armies together.
    if (unit.owner === player) strengths[player] -= idlenessOf(state, unit);
  }
  const own = strengths[player];
  strengths[player] = 0;
  const rival = Math.max(...strengths);
  const lead = (STEEPNESS * (own - rival)) / (own + rival || 1);
  return 0.5 + (0.5 - MARGIN) * (lead / (1 + Math.abs(lead)));
}

function idlenessOf(state: ReadonlyState, unit: ReadonlyUnit): number {
  const weapon = weaponOf(unit);
  if (!weapon) return 0;
  let nearest = 2 * state.size;
  for (const other of state.units) {
    if (other.alive && other.owner !== unit.owner) nearest = Math.min(nearest, openDistance(unit, other));
  }
  const gap = Math.max(0, nearest - weapon.maxRange);
  return (IDLENESS.strength * gap) / (gap + IDLENESS.halfAt);
}
