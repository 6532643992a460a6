// Not exported, as V8 folds only a module's private constants into the loops below.
const COLUMNS = 7;
const ROWS = 6;
const LINE = 4;
// A number like the seats, so that a board is an array of small integers, the fastest kind to read and copy.
const EMPTY = -1;

export const SIZE = { columns: COLUMNS, rows: ROWS, cells: COLUMNS * ROWS };

// biome-ignore format: across, down and the two diagonals
const DIRECTIONS = [[1, 0], [0, 1], [1, 1], [1, -1]];
const LINES = allLines();
/** For each cell, the three other cells of each line through it, one line after another. */
const LINE_MATES = Array.from({ length: SIZE.cells }, (_, cell) =>
  LINES.filter((line) => line.includes(cell)).flatMap((line) => line.filter((other) => other !== cell)),
);

const EMPTY_BOARD: readonly number[] = Array.from({ length: SIZE.cells }, () => EMPTY);

type Board = readonly number[];

export function emptyBoard(): number[] {
  return EMPTY_BOARD.slice();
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

/** A set of columns, in which bit `n` stands for column `n`. */
export function openColumns(board: Board): number {
  let open = 0;
  for (let column = 0; column < COLUMNS; column++) open |= Number(board[column] === EMPTY) << column;
  return open;
}

/** Where a disc would come to rest; -1 in a full column. */
export function landingRow(board: Board, column: number): number {
  // Counting is faster than stopping at the first disc, which the processor cannot foresee.
  let empty = 0;
  for (let cell = column; cell < COLUMNS * ROWS; cell += COLUMNS) empty += Number(board[cell] === EMPTY);
  return empty - 1;
}

/** Whether a disc in this cell is, or would be, one of four in a row. */
export function connectsFour(board: Board, player: number, column: number, row: number): boolean {
  const others = LINE_MATES[cellAt(column, row)];
  for (let index = 0; index < others.length; index += LINE - 1) {
    // One test for the three cells is faster than three, whose results the processor cannot foresee.
    const strangers =
      (board[others[index]] ^ player) | (board[others[index + 1]] ^ player) | (board[others[index + 2]] ^ player);
    if (strangers === 0) return true;
  }
  return false;
}

/** The cells of every line of four on the board. */
function allLines(): number[][] {
  const lines: number[][] = [];
  for (const [dx, dy] of DIRECTIONS) {
    for (let cell = 0; cell < SIZE.cells; cell++) {
      const [column, row] = [cell % COLUMNS, Math.floor(cell / COLUMNS)];
      const [lastColumn, lastRow] = [column + dx * (LINE - 1), row + dy * (LINE - 1)];
      if (lastColumn >= COLUMNS || lastRow < 0 || lastRow >= ROWS) continue;
      lines.push(Array.from({ length: LINE }, (_, place) => cellAt(column + dx * place, row + dy * place)));
    }
  }
  return lines;
}
