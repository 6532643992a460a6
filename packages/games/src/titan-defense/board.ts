import type { Point } from "turnlog";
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

export function pieceAt<Piece extends Point>(pieces: readonly Piece[], { x, y }: Point): Piece | undefined {
  return pieces.find((piece) => piece.x === x && piece.y === y);
}

/** The piece that an event or an accepted command names. */
export function requirePieceAt<Piece extends Point>(pieces: readonly Piece[], cell: Point): Piece {
  const piece = pieceAt(pieces, cell);
  if (!piece) throw new RangeError(`Nothing stands at ${cellName(cell)}.`);
  return piece;
}

/** The index of the first piece that stands where an earlier one does, or -1. */
export function firstOverlap(pieces: readonly Point[]): number {
  return pieces.findIndex((piece) => pieceAt(pieces, piece) !== piece);
}

export function cellName({ x, y }: Point): string {
  return `(${x}, ${y})`;
}
