import type { DeepReadonly, Point } from "turnlog";
import { cellName, pieceAt } from "./board.ts";
import type { Command } from "./commands.ts";
import type { Event } from "./events.ts";
import type { State, Titan } from "./state.ts";

const TITAN_NAMES: Record<Titan["kind"], string> = {
  normal: "titan",
  armoured: "armoured titan",
  regenerating: "regenerating titan",
  brute: "brute",
  boss: "boss",
};

export function describe(event: Event, state: DeepReadonly<State>): string | undefined {
  switch (event.type) {
    case "towerBuilt":
      return `A new ${event.kind} tower rises at ${cellName(event)} for ${event.price}, leaving ${event.money}.`;
    case "towerUpgraded":
      return `The ${towerAt(state, event)} reaches level ${event.level} for ${event.price}, leaving ${event.money}.`;
    case "titanSpawned":
      return `A new ${TITAN_NAMES[event.kind]} with ${event.hp} hp enters lane ${event.y}.`;
    case "bossSpawned":
      return `The boss enters lane ${event.y} with ${event.hp} hp.`;
    case "titanHealed":
      return `The ${titanAt(state, event)} heals ${event.amount}, to ${event.hp} hp.`;
    case "titanHit": {
      const tower = towerAt(state, state.towers[event.tower]);
      return `The ${tower} hits the ${titanAt(state, event)} for ${event.amount}: ${Math.max(0, event.hp)} hp.`;
    }
    case "titanKilled":
      return `The ${titanAt(state, event)} falls${event.reward > 0 ? ` and pays ${event.reward}` : ""}.`;
    case "cityDamaged":
      return `The ${titanAt(state, event)} strikes the city for ${event.amount}: ${event.life} life left.`;
    case "phaseCleared":
      return `Phase ${state.phase} is cleared, for a bonus of ${event.bonus}.`;
    case "phaseBegan":
      return `Phase ${event.phase} begins, with ${event.waiting} titans${event.bossWaiting ? " and the boss" : ""}.`;
    case "citySaved":
      return `The last phase is cleared. The city stands, with ${state.life} life.`;
    case "titansAdvanced":
    case "spawnSkipped":
    case "roundEnded":
      return undefined;
  }
}

export function describeCommand(command: Command, state: DeepReadonly<State>): string {
  switch (command.type) {
    case "buildTower":
      return `Build ${command.kind === "arrow" ? "an" : "a"} ${command.kind} tower at ${cellName(command)}`;
    case "upgradeTower":
      return `Upgrade the ${towerAt(state, command)}`;
    case "endTurn":
      return `Play round ${state.round + 1}`;
  }
}

function towerAt({ towers }: DeepReadonly<State>, site: Point): string {
  const tower = pieceAt(towers, site);
  return `${tower ? `${tower.kind} tower` : "tower"} at ${cellName(site)}`;
}

export function titanAt({ titans }: DeepReadonly<State>, cell: Point): string {
  return `${TITAN_NAMES[pieceAt(titans, cell)?.kind ?? "normal"]} at ${cellName(cell)}`;
}
