import type { Bot } from "@turnlog/engine";
import { afterDefence, blowOf, dodgeThreshold, isAdjacent } from "./combat.ts";
import type { Setup } from "./setup.ts";
import type { Command, Event, ReadonlyState, ReadonlyUnit, State } from "./state.ts";
import { BOARD_SIZE, CLASSES, MANA, QUIVER, SQUAD_SIZE } from "./tables.ts";
import { targetsOnOffer } from "./turns.ts";
import { distanceSquared, dueUnit, isAlive, least } from "./units.ts";

/** How much it is worth to be rid of each kind of enemy. */
const THREAT = { shooter: 1.5, infantry: 3, mage: 2, supplier: 0.5 };
/** A cell's walk counts as this many turns: infantry who chase a weak enemy are cut down on the way. */
const TURNS_A_CELL = 10;

/** Concentrates fire: each unit goes for the enemy that takes the fewest turns to kill for the threat that it is. */
export const scripted: Bot<State, Command, Event> =
  () =>
  ({ view }) => {
    const target = chooseTarget(view);
    return target ? { type: "act", target: target.id } : { type: "act" };
  };

function chooseTarget(state: ReadonlyState): ReadonlyUnit | undefined {
  const unit = dueUnit(state);
  return least(
    targetsOnOffer(state),
    (enemy) => (turnsToReach(unit, enemy) + turnsToKill(unit, enemy)) / THREAT[CLASSES[enemy.class].role],
  );
}

function turnsToReach(unit: ReadonlyUnit, enemy: ReadonlyUnit): number {
  return CLASSES[unit.class].role === "shooter" || isAdjacent(unit, enemy)
    ? 0
    : TURNS_A_CELL * Math.sqrt(distanceSquared(unit, enemy));
}

function turnsToKill(unit: ReadonlyUnit, enemy: ReadonlyUnit): number {
  const chanceToHit = 1 - (dodgeThreshold(enemy) + 1) / 100;
  return enemy.health / (chanceToHit * afterDefence(enemy, blowOf(unit, enemy, unit.power)));
}

// A unit at death's door still hits as hard as ever, so this much of its worth lies in being alive at all.
const WORTH_OF_LIFE = 0.4;
// Keeps every unfinished battle strictly between a loss and a win.
const MARGIN = 0.05;

/** A side's share of the strength left on the field. */
export function evaluate({ units, winners }: ReadonlyState, player: number): number {
  if (winners) return winners.length === 0 ? 0.5 : Number(winners.includes(player));
  let own = 0;
  let all = 0;
  for (const unit of units) {
    if (!isAlive(unit)) continue;
    const strength = CLASSES[unit.class].power * (WORTH_OF_LIFE + ((1 - WORTH_OF_LIFE) * unit.health) / unit.maxHealth);
    all += strength;
    if (unit.side === player) own += strength;
  }
  return MARGIN + ((1 - 2 * MARGIN) * own) / all;
}

const ROLES = ["shooter", "infantry", "mage", "supplier"];
const TYPICAL = { health: 1000, power: 100 };

/** Action 0 leaves the target to the rules. The others name a unit, which takes the setup `targeting: "free"`. */
export function actionSpace({ blue, green }: Setup): Command[] {
  const units = (blue?.length ?? SQUAD_SIZE) + (green?.length ?? SQUAD_SIZE);
  return [{ type: "act" }, ...Array.from({ length: units }, (_, target) => ({ type: "act" as const, target }))];
}

/** Twelve numbers for each unit, by id, and how much of the battle has gone. */
export function observe({ units, due, round, rules }: ReadonlyState, player: number): number[] {
  const numbers: number[] = [];
  for (const unit of units) {
    numbers.push(Number(unit.side === player), Number(unit.id === due), unit.x / BOARD_SIZE, unit.y / BOARD_SIZE);
    numbers.push(unit.health / TYPICAL.health, unit.power / TYPICAL.power, unit.arrows / QUIVER, unit.mana / MANA.max);
    for (const role of ROLES) numbers.push(Number(CLASSES[unit.class].role === role));
  }
  numbers.push(round / rules.rounds);
  return numbers;
}
