import type { DeepReadonly } from "@turnlog/engine";
import type { Command, Event, PassReason, ReadonlyState } from "./state.ts";
import { CLASSES } from "./tables.ts";
import { dueUnit, SEATS, unitName } from "./units.ts";

const EXCUSES: Record<PassReason, string> = {
  noArrows: "has no arrows",
  noTarget: "has no enemy left",
  blocked: "is hemmed in",
  emptyBag: "has an empty bag",
  notNeeded: "has nobody to help",
  noMana: "lacks the mana to heal",
  waiting: "saves mana for a resurrection",
};

export function describe(event: DeepReadonly<Event>, state: ReadonlyState): string | undefined {
  const name = (id: number): string => unitName(state.units[id]);
  switch (event.type) {
    case "hit": {
      const verb = CLASSES[state.units[event.unit].class].role === "shooter" ? "shoots" : "strikes";
      return `${name(event.unit)} ${verb} ${name(event.target)} for ${event.critical ? "a critical " : ""}${event.damage}, leaving ${event.health}.`;
    }
    case "missed":
      return `${name(event.unit)} attacks, but ${name(event.target)} dodges.`;
    case "stepped":
      return `${name(event.unit)} steps to (${event.x}, ${event.y}), going for ${name(event.target)}.`;
    case "supplied":
      return `${name(event.unit)} hands an arrow to ${name(event.target)}, who now has ${event.arrows}.`;
    case "healed":
      return `${name(event.unit)} heals ${event.unit === event.target ? "itself" : name(event.target)} by ${event.amount}, to ${event.health}.`;
    case "reserved":
      return `${name(event.unit)} begins to save mana to revive ${name(event.target)}.`;
    case "revived":
      return `${name(event.unit)} revives ${name(event.target)} at (${event.x}, ${event.y}) with ${event.health} health.`;
    case "passed":
      return `${name(event.unit)} ${EXCUSES[event.reason]}.`;
    case "died":
      return `${name(event.unit)} dies.`;
    case "levelGained":
      return `${name(event.unit)} reaches level ${event.level}.`;
    case "reservationLifted":
      return `The corpse of ${name(event.unit)} is no longer reserved.`;
    case "roundBegan":
      return `Round ${event.round} begins.`;
    case "matchEnded":
      return `${verdict(event.winners)} after round ${state.round}.`;
    case "arrowSpent":
    case "manaGained":
    case "claimDropped":
    case "unitCalled":
      return undefined;
  }
}

export function describeCommand({ target }: Command, state: ReadonlyState): string {
  return `${unitName(dueUnit(state))} ${target === undefined ? "acts" : `goes for ${unitName(state.units[target])}`}`;
}

export function verdict(winners: readonly number[]): string {
  return winners.length === 0 ? "Both sides still stand" : `${SEATS[winners[0]].name} holds the field`;
}
