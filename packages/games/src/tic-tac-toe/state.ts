import { type DeepReadonly, z } from "@turnlog/engine";

export const MARKS = ["X", "O"];
export const CELLS = [0, 1, 2, 3, 4, 5, 6, 7, 8];

// biome-ignore format: rows, then columns, then diagonals
export const LINES = [
  [0, 1, 2], [3, 4, 5], [6, 7, 8],
  [0, 3, 6], [1, 4, 7], [2, 5, 8],
  [0, 4, 8], [2, 4, 6],
];

const Cell = z.int().min(0).max(8);

export const Setup = z.strictObject({});

export const Command = z.strictObject({ type: z.literal("mark"), cell: Cell });
/** Marks a cell: 0 to 8, row by row from the top left. */
export type Command = z.infer<typeof Command>;

export const Event = z.object({ type: z.literal("marked"), player: z.int(), cell: Cell });
/** A seat marked a cell. */
export type Event = z.infer<typeof Event>;

/** A position in tic-tac-toe. */
export interface State {
  /** The seat that marked each cell, row by row from the top left. */
  cells: (number | null)[];
  /** The seat to move: 0 is X, 1 is O. */
  turn: number;
}

export function hasLine(state: DeepReadonly<State>, player: number): boolean {
  return LINES.some((line) => line.every((cell) => state.cells[cell] === player));
}

/** A line that a seat can still make counts for the square of its marks there. */
function promiseOf({ cells }: DeepReadonly<State>, player: number): number {
  const open = LINES.filter((line) => line.every((cell) => cells[cell] !== 1 - player));
  return open.reduce((total, line) => total + line.filter((cell) => cells[cell] === player).length ** 2, 0);
}

export function evaluate(state: DeepReadonly<State>, player: number): number {
  if (hasLine(state, player)) return 1;
  if (hasLine(state, 1 - player)) return 0;
  const [own, other] = [promiseOf(state, player), promiseOf(state, 1 - player)];
  return (own + 1) / (own + other + 2);
}

/** An action is a cell. */
export function actionSpace(): Command[] {
  return CELLS.map((cell) => ({ type: "mark", cell }));
}

/** Two planes of 3 × 3: the seat's own marks, then the other's. */
export function observe({ cells }: DeepReadonly<State>, player: number): boolean[] {
  return [...cells.map((owner) => owner === player), ...cells.map((owner) => owner === 1 - player)];
}
