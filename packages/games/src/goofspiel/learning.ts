import type { DeepReadonly } from "@turnlog/engine";
import { type Command, MAX_CARDS, type View } from "./state.ts";

/** Action 0 bids the 1. */
export function actionSpace({ cards }: { readonly cards: number }): Command[] {
  return Array.from({ length: cards }, (_, index) => ({ type: "bid", card: index + 1 }));
}

/** The prize and those to come; then for each seat, from the viewer's on, its hand, its score and whether it has bid. */
export function observe({ prize, prizes, hands, bids, scores }: DeepReadonly<View>, player: number): number[] {
  const numbers = flagsOf(prize === null ? [] : [prize]).concat(flagsOf(prizes));
  for (let offset = 0; offset < hands.length; offset++) {
    const seat = (player + offset) % hands.length;
    numbers.push(...flagsOf(hands[seat]), scores[seat] / MAX_CARDS, Number(bids[seat] !== null));
  }
  return numbers;
}

function flagsOf(cards: readonly number[]): number[] {
  const flags = new Array<number>(MAX_CARDS).fill(0);
  for (const card of cards) flags[card - 1] = 1;
  return flags;
}
