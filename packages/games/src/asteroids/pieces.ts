/** The bullet or faller that an event names. */
export function withId<Piece extends { readonly id: number }>(pieces: readonly Piece[], id: number): Piece {
  for (const piece of pieces) if (piece.id === id) return piece;
  throw new RangeError(`Nothing on the board has the id ${id}.`);
}
