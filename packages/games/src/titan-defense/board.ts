import type { Point } from "@turnlog/engine";
import { BOARD, SITE_ROWS } from "./tables.ts";

/** Every cell on which a tower can stand. */
export const SITES: readonly Point[] = SITE_ROWS.flatMap((y) =>
  Array.from({ length: BOARD.width }, (_, x) => ({ x, y })),
);

export function isOnBoard({ x, y }: Point): boolean {
  return x >= 0 && x < BOARD.width && y >= 0 && y < BOARD.height;
}

export function isSite(cell: Point): boolean {
  return isOnBoard(cell) && SITE_ROWS.includes(cell.y);
}

/** A number of its own for each cell on the board. */
export function cellIndex({ x, y }: Point): number {
  return y * BOARD.width + x;
}
