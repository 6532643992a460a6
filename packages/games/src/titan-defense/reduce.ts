import type { Point } from "@turnlog/engine";
import type { Event } from "./events.ts";
import { requirePieceAt } from "./pieces.ts";
import type { State, Titan } from "./state.ts";

export function reduce(state: State, event: Event): undefined {
  switch (event.type) {
    case "towerBuilt":
      state.towers.push({ kind: event.kind, x: event.x, y: event.y, level: 1 });
      state.money = event.money;
      break;
    case "towerUpgraded":
      requirePieceAt(state.towers, event).level = event.level;
      state.money = event.money;
      break;
    case "titansAdvanced":
      for (const titan of state.titans) titan.x++;
      break;
    case "titanSpawned":
      addTitan(state, event.kind, event);
      state.waiting = event.waiting;
      state.spawnCertain = false;
      break;
    case "bossSpawned":
      addTitan(state, "boss", event);
      state.bossWaiting = false;
      break;
    case "spawnSkipped":
      state.spawnCertain = true;
      break;
    case "titanHealed":
    case "titanHit":
      requirePieceAt(state.titans, event).hp = event.hp;
      break;
    case "titanKilled":
      removeTitan(state, event);
      state.money = event.money;
      break;
    case "cityDamaged":
      removeTitan(state, event);
      state.life = event.life;
      break;
    case "phaseCleared":
      state.money = event.money;
      break;
    case "phaseBegan":
      state.phase = event.phase;
      state.waiting = event.waiting;
      state.bossWaiting = event.bossWaiting;
      state.spawnCertain = true;
      break;
    case "citySaved":
      state.won = true;
      break;
    case "roundEnded":
      state.round = event.round;
      break;
  }
}

function addTitan(
  state: State,
  kind: Titan["kind"],
  { y, hp, damage, reward }: Omit<Titan, "kind" | "x" | "maxHp">,
): void {
  state.titans.push({ kind, x: 0, y, hp, maxHp: hp, damage, reward });
}

function removeTitan({ titans }: State, cell: Point): void {
  titans.splice(titans.indexOf(requirePieceAt(titans, cell)), 1);
}
