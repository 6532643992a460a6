import type { Outcome } from "@turnlog/engine";
import { g, MAX_RAISES, MAX_STAKE, parts, RANKS, SEATS, start, type View } from "./rules.ts";
import { controls, howToPlay, scene } from "./scene.ts";

/** A check, every raise, and a call. */
const BETS_A_ROUND = MAX_RAISES + 2;

/** The ranks of the seat's card and of the board, its seat, both stakes, and each bet of both rounds. */
function observe({ cards, board, stakes, rounds }: View, player: number): number[] {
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
function reward({ outcome }: { readonly outcome: Outcome | undefined }, player: number): number {
  return outcome?.scores?.[player] ?? 0;
}

/** Leduc poker: six cards and two rounds of betting, written on the kit. */
export const leducPoker = g.game({
  name: "leduc-poker",
  rulesVersion: 1,
  metric: "score",
  summary: "Poker with six cards and two rounds of betting",
  players: 2,
  start,
  parts,
  invariants: {
    "no stake is above the limit": ({ stakes }) => stakes.every((stake) => stake <= MAX_STAKE),
    "a showdown is for equal stakes, with a board": ({ shown, stakes, board }) =>
      !shown || (stakes[0] === stakes[1] && board !== null),
    "what one seat wins, the other loses": ({ flow: { outcome } }) =>
      !outcome || outcome.scores?.reduce((sum, chips) => sum + chips) === 0,
  },
  // Poker is played for chips: a search that only counted pots would never fold.
  evaluate: ({ flow }, player) => ((flow.outcome?.scores?.[player] ?? 0) + MAX_STAKE) / (2 * MAX_STAKE),
  observe,
  reward,
  seats: SEATS,
  howToPlay,
  scene,
  controls,
});
