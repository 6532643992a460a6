import { anyOf } from "../measure.ts";

const COLUMNS = 7;
const ROWS = 6;
const EMPTY = -1;

export const CELLS = COLUMNS * ROWS;

export function emptyBoard(): number[] {
  return new Array<number>(CELLS).fill(EMPTY);
}

export function openColumns(board: readonly number[]): number[] {
  const open: number[] = [];
  for (let column = 0; column < COLUMNS; column++) if (board[column] === EMPTY) open.push(column);
  return open;
}

/** Drops a disc, and says whether it wins. */
export function drop(board: number[], player: number, column: number): boolean {
  let row = ROWS - 1;
  while (board[row * COLUMNS + column] !== EMPTY) row--;
  board[row * COLUMNS + column] = player;
  return (
    lineLength(board, player, column, row, 0, 1) >= 4 ||
    lineLength(board, player, column, row, 1, 0) >= 4 ||
    lineLength(board, player, column, row, 1, 1) >= 4 ||
    lineLength(board, player, column, row, 1, -1) >= 4
  );
}

function lineLength(board: number[], player: number, column: number, row: number, dx: number, dy: number): number {
  let length = 1;
  for (let sign = -1; sign <= 1; sign += 2) {
    let x = column + sign * dx;
    let y = row + sign * dy;
    for (; x >= 0 && x < COLUMNS && y >= 0 && y < ROWS && board[y * COLUMNS + x] === player; length++) {
      x += sign * dx;
      y += sign * dy;
    }
  }
  return length;
}

/** A random game with no engine at all. Returns the number of moves. */
export function barePlayout(): number {
  const board = emptyBoard();
  let moves = 0;
  for (let won = false; !won && moves < CELLS; moves++) won = drop(board, moves % 2, anyOf(openColumns(board)));
  return moves;
}
