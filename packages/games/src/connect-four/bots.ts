import type { DeepReadonly } from "@turnlog/engine";
import { SIZE } from "./board.ts";
import type { State } from "./state.ts";

// biome-ignore format: the board
/** How many of the 69 lines of four pass through each cell. */
const LINES_THROUGH = [
  3, 4,  5,  7,  5, 4, 3,
  4, 6,  8, 10,  8, 6, 4,
  5, 8, 11, 13, 11, 8, 5,
  5, 8, 11, 13, 11, 8, 5,
  4, 6,  8, 10,  8, 6, 4,
  3, 4,  5,  7,  5, 4, 3,
];
const WHOLE_BOARD = LINES_THROUGH.reduce((total, lines) => total + lines);
const EVEN = 0.5;

/** Before the end, a seat is the better off the more lines pass through its discs. */
export function evaluate({ board, discs, winner }: DeepReadonly<State>, player: number): number {
  if (winner !== null) return winner === player ? 1 : 0;
  if (discs === SIZE.cells) return EVEN;
  let lead = 0;
  for (let cell = 0; cell < SIZE.cells; cell++) {
    if (board[cell] === player) lead += LINES_THROUGH[cell];
    else if (board[cell] === 1 - player) lead -= LINES_THROUGH[cell];
  }
  return EVEN + lead / (2 * WHOLE_BOARD);
}

/** Two planes of 6 × 7: the seat's own discs, then the other's. */
export function observe({ board }: DeepReadonly<State>, player: number): number[] {
  const { cells } = SIZE;
  const planes = new Array<number>(2 * cells);
  for (let cell = 0; cell < cells; cell++) {
    planes[cell] = Number(board[cell] === player);
    planes[cells + cell] = Number(board[cell] === 1 - player);
  }
  return planes;
}
