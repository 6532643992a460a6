import type { Bot } from "@turnlog/engine";
import { afterDefence, blowOf, dodgeThreshold, isAdjacent } from "./combat.ts";
import type { Command } from "./commands.ts";
import type { Event } from "./events.ts";
import { targetsOnOffer } from "./legal.ts";
import type { ReadonlyState, ReadonlyUnit, State } from "./state.ts";
import { CLASSES } from "./tables.ts";
import { distanceSquared, dueUnit, least } from "./units.ts";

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
