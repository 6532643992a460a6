import type { Point } from "@turnlog/engine";
import type { Event, State, Titan } from "./state.ts";

export function pieceAt<Piece extends Point>(pieces: readonly Piece[], { x, y }: Point): Piece | undefined {
  return pieces.find((piece) => piece.x === x && piece.y === y);
}

/** The piece that an event or an accepted command names. */
export function requirePieceAt<Piece extends Point>(pieces: readonly Piece[], cell: Point): Piece {
  const piece = pieceAt(pieces, cell);
  if (!piece) throw new RangeError(`Nothing stands at (${cell.x}, ${cell.y}).`);
  return piece;
}

/** The index of the first piece that stands where an earlier one does, or -1. */
export function firstOverlap(pieces: readonly Point[]): number {
  return pieces.findIndex((piece) => pieceAt(pieces, piece) !== piece);
}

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
