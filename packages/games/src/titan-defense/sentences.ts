import type { Point, SeatStyle } from "@turnlog/engine";
import { pieceAt } from "./reduce.ts";
import type { Command, Event, ReadonlyState, Titan } from "./state.ts";

export const SEATS: readonly Required<SeatStyle>[] = [{ name: "Defender", color: "blue" }];

export const TITAN_NAMES: Record<Titan["kind"], string> = {
  normal: "titan",
  armoured: "armoured titan",
  regenerating: "regenerating titan",
  brute: "brute",
  boss: "boss",
};

export function cellName({ x, y }: Point): string {
  return `(${x}, ${y})`;
}

function towerName({ towers }: ReadonlyState, site: Point): string {
  const tower = pieceAt(towers, site);
  return `${tower ? `${tower.kind} tower` : "tower"} at ${cellName(site)}`;
}

export function titanName({ titans }: ReadonlyState, cell: Point): string {
  return `${TITAN_NAMES[pieceAt(titans, cell)?.kind ?? "normal"]} at ${cellName(cell)}`;
}

export function describe(event: Event, state: ReadonlyState): string | undefined {
  switch (event.type) {
    case "towerBuilt":
      return `A new ${event.kind} tower rises at ${cellName(event)} for ${event.price}, leaving ${event.money}.`;
    case "towerUpgraded":
      return `The ${towerName(state, event)} reaches level ${event.level} for ${event.price}, leaving ${event.money}.`;
    case "titanSpawned":
      return `A new ${TITAN_NAMES[event.kind]} with ${event.hp} hp enters lane ${event.y}.`;
    case "bossSpawned":
      return `The boss enters lane ${event.y} with ${event.hp} hp.`;
    case "titanHealed":
      return `The ${titanName(state, event)} heals ${event.amount}, to ${event.hp} hp.`;
    case "titanHit": {
      const tower = towerName(state, state.towers[event.tower]);
      return `The ${tower} hits the ${titanName(state, event)} for ${event.amount}: ${Math.max(0, event.hp)} hp.`;
    }
    case "titanKilled":
      return `The ${titanName(state, event)} falls${event.reward > 0 ? ` and pays ${event.reward}` : ""}.`;
    case "cityDamaged":
      return `The ${titanName(state, event)} strikes the city for ${event.amount}: ${event.life} life left.`;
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

export function describeCommand(command: Command, state: ReadonlyState): string {
  switch (command.type) {
    case "buildTower":
      return `Build ${command.kind === "arrow" ? "an" : "a"} ${command.kind} tower at ${cellName(command)}`;
    case "upgradeTower":
      return `Upgrade the ${towerName(state, command)}`;
    case "endTurn":
      return `Play round ${state.round + 1}`;
  }
}
