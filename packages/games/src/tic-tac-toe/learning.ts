import type { DeepReadonly } from "@turnlog/engine";
import { CELLS, type Command, type State } from "./state.ts";

/** An action is a cell. */
export function actionSpace(): Command[] {
  return CELLS.map((cell) => ({ type: "mark", cell }));
}

/** Two planes of 3 × 3: the seat's own marks, then the other's. */
export function observe({ cells }: DeepReadonly<State>, player: number): boolean[] {
  return [...cells.map((owner) => owner === player), ...cells.map((owner) => owner === 1 - player)];
}
