import type { DeepReadonly } from "turnlog";
import { type Command, MAX_CARDS, type View } from "./state.ts";

/** Action 0 bids the 1. */
export function actionSpace({ cards }: { readonly cards: number }): Command[] {
  return Array.from({ length: cards }, (_, index) => ({ type: "bid", card: index + 1 }));
}

/** The prize and those to come; then for each seat, from the viewer's on, its hand, its score and whether it has bid. */
export function observe({ prize, prizes, hands, bids, scores }: DeepReadonly<View>, player: number): number[] {
  const seats = hands.map((_, offset) => (player + offset) % hands.length);
  return [
    ...flagsOf([prize]),
    ...flagsOf(prizes),
    ...seats.flatMap((seat) => [...flagsOf(hands[seat]), scores[seat] / MAX_CARDS, Number(bids[seat] !== null)]),
  ];
}

function flagsOf(cards: readonly (number | null)[]): number[] {
  return Array.from({ length: MAX_CARDS }, (_, index) => Number(cards.includes(index + 1)));
}
