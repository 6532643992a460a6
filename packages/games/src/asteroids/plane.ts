import type { Point } from "@turnlog/engine";
import type { Cartridge, ReadonlyState, Turn } from "./state.ts";
import { isOnBoard, MAX_LIFE, STEPS } from "./tables.ts";

export function lifeOf(state: ReadonlyState): number {
  return state.armours[state.armour].life;
}

export function isDestroyed(state: ReadonlyState): boolean {
  return lifeOf(state) === 0;
}

export function cellTowards({ x, y }: Point, direction: keyof typeof STEPS): Point {
  return { x: x + STEPS[direction].x, y: y + STEPS[direction].y };
}

export function move({ state, emit }: Turn, direction: keyof typeof STEPS): void {
  const cell = cellTowards(state.plane, direction);
  if (isOnBoard(cell)) emit({ type: "planeMoved", x: cell.x, y: cell.y });
}

export function shoot({ state, emit }: Turn): void {
  const { cartridge, plane } = state;
  const rounds = state.rounds[cartridge] - 1;
  if (rounds >= 0) emit({ type: "bulletFired", id: state.lastId + 1, cartridge, x: plane.x, y: plane.y, rounds });
}

export function gainAmmo({ state, emit }: Turn, cartridge: Cartridge, amount: number): void {
  emit({ type: "ammoGained", cartridge, amount, rounds: state.rounds[cartridge] + amount });
}

export function damagePlane({ state, emit }: Turn, amount: number): void {
  if (state.tick <= state.shieldUntil) emit({ type: "damageBlocked", amount });
  else emit({ type: "planeDamaged", amount, life: Math.max(0, lifeOf(state) - amount) });
}

export function repairPlane({ state, emit }: Turn, amount: number): void {
  if (lifeOf(state) < MAX_LIFE) emit({ type: "planeRepaired", life: Math.min(MAX_LIFE, lifeOf(state) + amount) });
}
