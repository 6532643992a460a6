import type { DeepReadonly } from "@turnlog/engine";
import { SIZE } from "./board.ts";
import type { State } from "./state.ts";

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
