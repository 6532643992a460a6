import type { Invariant, Transition } from "@turnlog/engine";
import type { Command, Event, ReadonlyState, ReadonlyUnit, State } from "./state.ts";
import { BOARD_SIZE, CLASSES, MANA, QUIVER } from "./tables.ts";
import { canAttack, distanceSquared, dueUnit, isAlive, living } from "./units.ts";

type Step = Transition<State, Command, Event>;

export const invariants: Record<string, Invariant<ReadonlyState>> = {
  "health is between 0 and the maximum": everyUnit((unit) => within(unit.health, unit.maxHealth)),
  "only shooters have arrows, and at most 12": everyUnit((unit) =>
    within(unit.arrows, CLASSES[unit.class].role === "shooter" ? QUIVER : 0),
  ),
  "only mages have mana, and at most 100": everyUnit((unit) =>
    within(unit.mana, CLASSES[unit.class].role === "mage" ? MANA.max : 0),
  ),
  "no bag is overdrawn": everyUnit(({ bag }) => bag === null || bag >= 0),
  "every unit is on the board": everyUnit(({ x, y }) => within(x, BOARD_SIZE - 1) && within(y, BOARD_SIZE - 1)),
  "no two living units share a cell": ({ units }) => {
    const cells = units.filter(isAlive).map(({ x, y }) => y * BOARD_SIZE + x);
    return new Set(cells).size === cells.length;
  },
  "only a corpse is reserved, and a mage claims it": everyUnit(
    (unit, { units }) => !unit.reserved || (!isAlive(unit) && units.some(({ claim }) => claim === unit.id)),
  ),
  "only a living mage has a claim, and only on a friend": everyUnit(
    (unit, { units }) =>
      unit.claim === null ||
      (CLASSES[unit.class].role === "mage" && isAlive(unit) && units[unit.claim].side === unit.side),
  ),
  "the unit that is due is alive": (state) => isAlive(dueUnit(state)),
  "no round is fought past the limit": ({ round, rules }) => round <= rules.rounds,
  "a winner has no enemy left": (state) => (state.winners ?? []).every((side) => living(state, 1 - side).length === 0),
};

export const stepInvariants: Record<string, Invariant<Step>> = {
  "only an enemy's attack takes health": everyChange(
    (was, now, actor) => now.health >= was.health || (canAttack(actor) && actor.side !== was.side),
  ),
  "only a friendly mage gives health": everyChange(
    (was, now, actor) => now.health <= was.health || (CLASSES[actor.class].role === "mage" && actor.side === was.side),
  ),
  "a step changes the health of at most one unit": ({ before, after }) =>
    after.units.filter(({ id, health }) => health !== before.units[id].health).length <= 1,
  "only infantry move, one cell on their own turn, unless a unit is revived": everyChange((was, now, actor) => {
    const stride = was.id === actor.id && CLASSES[was.class].role === "infantry" ? 1 : 0;
    return distanceSquared(was, now) <= stride || (!isAlive(was) && isAlive(now));
  }),
  "a corpse keeps its arrows, mana and level, even when revived": everyChange(
    (was, now) => isAlive(was) || (now.arrows === was.arrows && now.mana === was.mana && now.level === was.level),
  ),
  "arrows are shot and handed over one at a time": everyChange((was, now, actor) =>
    [0, was.id === actor.id ? -1 : Number(actor.class === "peasant")].includes(now.arrows - was.arrows),
  ),
  "a level is gained for each kill, except in the classic variant": ({ before, after }) => {
    const kills = before.units.filter((unit) => isAlive(unit) && !isAlive(after.units[unit.id])).length;
    const earned = before.rules.variant === "classic" ? 0 : kills;
    return after.units.every(({ id, level }) => level === before.units[id].level + (id === before.due ? earned : 0));
  },
  "no unit acts twice in a round": ({ before, after }) =>
    after.winners !== null ||
    after.round > before.round ||
    after.order.indexOf(after.due) > before.order.indexOf(before.due),
};

function everyUnit(holds: (unit: ReadonlyUnit, state: ReadonlyState) => boolean): Invariant<ReadonlyState> {
  return (state) => state.units.every((unit) => holds(unit, state));
}

function everyChange(holds: (was: ReadonlyUnit, now: ReadonlyUnit, actor: ReadonlyUnit) => boolean): Invariant<Step> {
  return ({ before, after }) => before.units.every((was) => holds(was, after.units[was.id], dueUnit(before)));
}

function within(value: number, max: number): boolean {
  return Number.isInteger(value) && value >= 0 && value <= max;
}
