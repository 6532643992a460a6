import type { Outcome } from "@turnlog/engine";
import { MAX_RAISES, MAX_STAKE, RANKS, type View } from "./rules.ts";

/** A check, every raise, and a call. */
const BETS_A_ROUND = MAX_RAISES + 2;

/** The ranks of the seat's card and of the board, its seat, both stakes, and each bet of both rounds. */
export function observe({ cards, board, stakes, rounds }: View, player: number): number[] {
  const numbers = [cards[player], board].flatMap((card) => Array.from(RANKS, (rank) => Number(card?.[0] === rank)));
  numbers.push(player, stakes[player] / MAX_STAKE, stakes[1 - player] / MAX_STAKE);
  for (const bets of [rounds[0], rounds[1] ?? []]) {
    for (let index = 0; index < BETS_A_ROUND; index++) {
      numbers.push(Number(bets[index] === "raise"), Number(bets[index] === "check" || bets[index] === "call"));
    }
  }
  return numbers;
}

/** The chips that the seat wins or loses. */
export function reward({ outcome }: { readonly outcome: Outcome | undefined }, player: number): number {
  return outcome?.scores?.[player] ?? 0;
}
