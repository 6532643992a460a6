import type { Point } from "@turnlog/engine";
import type { Faller } from "./state.ts";
import { BOARD, FALLERS } from "./tables.ts";

export function isOnBoard({ x, y }: Point): boolean {
  return x >= 0 && x < BOARD.width && y >= 0 && y < BOARD.height;
}

export function sameCell(a: Point, b: Point): boolean {
  return a.x === b.x && a.y === b.y;
}

export function distance(a: Point, b: Point): number {
  return Math.abs(a.x - b.x) + Math.abs(a.y - b.y);
}

export function isAsteroid({ kind }: Pick<Faller, "kind">): boolean {
  return FALLERS[kind].type === "asteroid";
}
