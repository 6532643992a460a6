import type { Point, Random } from "@turnlog/engine";
import type { ReadonlyState } from "./state.ts";
import { LINK_CHANCE } from "./tables.ts";

export type Board = Pick<ReadonlyState, "size" | "walls">;

const LINK = ".";
const WALL = "|";
const WALL_CODE = WALL.charCodeAt(0);

/** A4: row 0 is open, and so are all vertical links, so every cell can be reached. */
export function buildWalls(size: number, walls: "random" | "none", random: Random): string[] {
  const side = (y: number): string => (walls === "none" || y === 0 || random.float() < LINK_CHANCE ? LINK : WALL);
  return Array.from({ length: size }, (_, y) => Array.from({ length: size - 1 }, () => side(y)).join(""));
}

/** Whether a wall stands between (x, y) and the cell to its right. */
export function hasWall({ walls }: Board, x: number, y: number): boolean {
  return walls[y].charCodeAt(x) === WALL_CODE;
}

export function isOnBoard({ size }: Board, { x, y }: Point): boolean {
  return x >= 0 && y >= 0 && x < size && y < size;
}

export function sameCell(a: Point, b: Point): boolean {
  return a.x === b.x && a.y === b.y;
}

/** The distance if there were no walls, which the true one is never below. */
export function openDistance(a: Point, b: Point): number {
  return Math.abs(a.x - b.x) + Math.abs(a.y - b.y);
}

/** Whether two cells are at distance exactly 1. */
export function areLinked(board: Board, a: Point, b: Point): boolean {
  return openDistance(a, b) === 1 && (a.x === b.x || !hasWall(board, Math.min(a.x, b.x), a.y));
}
