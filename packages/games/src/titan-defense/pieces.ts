import type { Point } from "@turnlog/engine";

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
