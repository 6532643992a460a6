import type { DeepReadonly } from "@turnlog/engine";
import { cellTowards } from "./plane.ts";
import { withId } from "./reduce.ts";
import type { Command, Event, ReadonlyState } from "./state.ts";
import { ARMOURS, CARTRIDGES, columnNames, FALLER_NAMES, isAsteroid, isOnBoard } from "./tables.ts";
import { ticksUntilReady } from "./weapons.ts";

export function describe(event: DeepReadonly<Event>, state: ReadonlyState): string | undefined {
  const nameOf = (id: number): string => FALLER_NAMES[withId(state.fallers, id).kind];
  switch (event.type) {
    case "bulletFired":
      return event.rounds === 0 ? `The last ${event.cartridge} round is fired.` : undefined;
    case "shieldRaised":
      return `The shield is up until tick ${event.until}.`;
    case "burstBegan":
      return `A burst of ${event.shots.length} shots begins.`;
    case "bombArmed":
      return `The bomb is set for tick ${event.explodesAt}.`;
    case "bombExploded":
      return "The bomb explodes.";
    case "laserAimed":
      return `The laser aims at ${columnNames(event.columns)}, for tick ${event.strikesAt}.`;
    case "laserStruck":
      return event.columns.includes(state.plane.x) ? "The laser strikes the plane." : "The laser misses.";
    case "bulletHit":
      return `A bullet hits a ${nameOf(event.target)} at (${event.x}, ${event.y}): +${event.points}.`;
    case "fallerLaunched":
      return isAsteroid(event) ? undefined : `A ${FALLER_NAMES[event.kind]} drops in column ${event.x}.`;
    case "fallerDestroyed": {
      const fate = { bullet: "shot down", bomb: "blown up", plane: "rammed" }[event.by];
      return `A ${nameOf(event.id)} is ${fate}${event.points > 0 ? `: +${event.points}` : ""}.`;
    }
    case "supplyCollected":
      return `The plane collects a ${nameOf(event.id)}.`;
    case "ammoGained":
      return `The ${event.cartridge} cartridge gains ${event.amount} rounds, to ${event.rounds}.`;
    case "armourChanged":
      return `The plane puts on ${event.armour} armour, with ${state.armours[event.armour].life} life.`;
    case "planeRepaired":
      return `The ${state.armour} armour is repaired to ${event.life} life.`;
    case "planeDamaged":
      return `The plane takes ${event.amount} damage${event.life > 0 ? `: ${event.life} life left` : " and is destroyed"}.`;
    case "damageBlocked":
      return `The shield blocks ${event.amount} damage.`;
    case "planeSurvived":
      return `The plane lasts to tick ${state.tick}.`;
    default:
      return undefined;
  }
}

/** A command that will act as a wait says why, since it is never refused. */
export function describeCommand(command: Command, state: ReadonlyState): string {
  switch (command.type) {
    case "move":
      return `Move ${command.direction}${isOnBoard(cellTowards(state.plane, command.direction)) ? "" : " (at the edge)"}`;
    case "shoot":
      return `Shoot a ${state.cartridge} round${state.rounds[state.cartridge] > 0 ? "" : " (none left)"}`;
    case "switchAmmo":
      return `Switch to ${CARTRIDGES[state.cartridge].next} rounds`;
    case "useAbility":
      return `Use the ${ARMOURS[state.armour].ability}${ticksUntilReady(state, state.armour) === 0 ? "" : " (not ready)"}`;
    case "wait":
      return "Wait";
  }
}
