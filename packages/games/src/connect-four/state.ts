import { z } from "@turnlog/engine";
import { SIZE } from "./board.ts";

export const Setup = z.strictObject({});

export const Command = z.strictObject({
  type: z.literal("drop"),
  column: z
    .int()
    .min(0)
    .max(SIZE.columns - 1),
});
/** Drops a disc into a column: 0 to 6, from the left. */
export type Command = z.infer<typeof Command>;

export const Event = z.object({
  type: z.literal("dropped"),
  player: z.int(),
  column: z.int(),
  row: z.int(),
  wins: z.boolean(),
});
/** A disc came to rest. Row 0 is the top; `wins` says whether it made four in a row. */
export type Event = z.infer<typeof Event>;

/** A position in Connect Four. */
export interface State {
  /** The seat whose disc is in each cell, or -1: six rows of seven, from the top left. */
  board: number[];
  /** How many discs have been dropped. Seat 0 moves when it is even. */
  discs: number;
  /** The seat that has four in a row. */
  winner: number | null;
}
