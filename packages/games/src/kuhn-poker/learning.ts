import type { DeepReadonly, Transition } from "@turnlog/engine";
import { ANTE, type Command, DECK, type Event, netChips, type State, type View } from "./state.ts";

export function actionSpace(): Command[] {
  return [{ type: "pass" }, { type: "bet" }];
}

/** The seat's card, whether it plays second, whether it has bet, and whether the other has. */
export function observe({ cards, stakes }: DeepReadonly<View>, player: number): boolean[] {
  const card = DECK.map((rank) => cards[player] === rank);
  return [...card, player === 1, stakes[player] > ANTE, stakes[1 - player] > ANTE];
}

export function reward({ after }: Transition<State, Command, Event>, player: number): number {
  return netChips(after, player);
}
