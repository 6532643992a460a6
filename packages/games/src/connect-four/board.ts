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
  const cell = cellAt(column, row);
  const right = COLUMNS - 1 - column;
  const down = ROWS - 1 - row;
  return (
    makesLine(board, player, cell, 1, column, right) ||
    makesLine(board, player, cell, COLUMNS, row, down) ||
    makesLine(board, player, cell, COLUMNS + 1, Math.min(column, row), Math.min(right, down)) ||
    makesLine(board, player, cell, COLUMNS - 1, Math.min(right, row), Math.min(column, down))
  );
}

/** Along one direction, whose cells are `stride` apart. The board has `before` of them on one side and `after` on the other. */
function makesLine(board: Board, player: number, cell: number, stride: number, before: number, after: number): boolean {
  let back = 0;
  let on = 0;
  while (back < before && board[cell - (back + 1) * stride] === player) back++;
  while (on < after && board[cell + (on + 1) * stride] === player) on++;
  return back + 1 + on >= LINE;
}
