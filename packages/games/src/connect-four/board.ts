// Not exported, as V8 folds only a module's private constants into the loops below.
const COLUMNS = 7;
const ROWS = 6;
const LINE = 4;
// A number like the seats, so that a board is an array of small integers, the fastest kind to read and copy.
const EMPTY = -1;

export const SIZE = { columns: COLUMNS, rows: ROWS, cells: COLUMNS * ROWS };

type Board = readonly number[];

export function emptyBoard(): number[] {
  return new Array(SIZE.cells).fill(EMPTY);
}

export function discsOn(board: Board): { player: number; column: number; row: number }[] {
  return board
    .map((player, cell) => ({ player, column: cell % COLUMNS, row: Math.floor(cell / COLUMNS) }))
    .filter(({ player }) => player !== EMPTY);
}

export function cellAt(column: number, row: number): number {
  return row * COLUMNS + column;
}

export function isOpen(board: Board, column: number): boolean {
  return board[cellAt(column, 0)] === EMPTY;
}

/** Where a disc would come to rest; -1 in a full column. */
export function landingRow(board: Board, column: number): number {
  let row = ROWS - 1;
  while (row >= 0 && board[cellAt(column, row)] !== EMPTY) row--;
  return row;
}

/** Whether a disc in this cell is, or would be, one of four in a row. */
export function connectsFour(board: Board, player: number, column: number, row: number): boolean {
  return (
    lineLength(board, player, column, row, 1, 0) >= LINE ||
    lineLength(board, player, column, row, 0, 1) >= LINE ||
    lineLength(board, player, column, row, 1, 1) >= LINE ||
    lineLength(board, player, column, row, 1, -1) >= LINE
  );
}

function lineLength(board: Board, player: number, column: number, row: number, dx: number, dy: number): number {
  let length = 1;
  for (let x = column + dx, y = row + dy; holds(board, player, x, y); x += dx, y += dy) length++;
  for (let x = column - dx, y = row - dy; holds(board, player, x, y); x -= dx, y -= dy) length++;
  return length;
}

function holds(board: Board, player: number, column: number, row: number): boolean {
  return column >= 0 && column < COLUMNS && row >= 0 && row < ROWS && board[cellAt(column, row)] === player;
}
