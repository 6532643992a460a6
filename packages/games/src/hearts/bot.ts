import type { Bot, Tagged } from "@turnlog/engine";
import { type Card, QUEEN, rankOf, suitOf, winningCard } from "./cards.ts";
import type { Command } from "./rules.ts";
import { SEATS, type View } from "./state.ts";

/** Passes its dangerous cards, leads low, ducks under tricks, and sheds what it can. It never tries for the moon. */
export const cautious: Bot<View, Command, Tagged, object> =
  () =>
  ({ view, legal }) => {
    const isQueenOut = !view.trick.includes(QUEEN) && !view.taken.some((cards) => cards.includes(QUEEN));
    const liking = legal.map((command) =>
      command.type === "pass"
        ? command.cards.reduce((sum, card) => sum + danger(card, true), 0)
        : likingToPlay(command.card, view.trick, isQueenOut),
    );
    return legal[liking.indexOf(Math.max(...liking))];
  };

function likingToPlay(card: Card, trick: readonly Card[], isQueenOut: boolean): number {
  const risk = danger(card, isQueenOut);
  if (trick.length === 0) return -risk;
  if (winningCard([...trick, card]) !== card) return 100 + risk;
  // The last to play takes the trick with any winning card, so it spends its highest.
  return trick.length === SEATS.length - 1 && card !== QUEEN ? risk : -risk;
}

/** How much a card is likely to cost if it is kept. */
function danger(card: Card, isQueenOut: boolean): number {
  if (card === QUEEN) return 40;
  const rank = rankOf(card);
  // High spades catch the queen, and low ones guard against her.
  if (suitOf(card) === "♠" && isQueenOut) return rank > rankOf(QUEEN) ? 20 + rank : rank / 3;
  return suitOf(card) === "♥" ? rank + 3 : rank;
}
