import type { Bot, Tagged } from "@turnlog/engine";
import { CARDS } from "./cards.ts";
import type { Command } from "./parts.ts";
import type { Card, View } from "./state.ts";

/** These leave an action for the next card, so they are played first. */
const KEEP_AN_ACTION: readonly Card[] = ["tavern", "captain", "chandler", "lender", "spyglass", "sieve"];

/**
 * Buys the best treasure that it can afford, and ships. It never buys an action card, but plays those that it has,
 * so that a search can use it to play on from any position.
 */
export const money: Bot<View, Command, Tagged, object> =
  () =>
  ({ view, legal }) => {
    const liking = legal.map((command) => likingFor(command, view));
    return legal[liking.indexOf(Math.max(...liking))];
  };

function likingFor(command: Command, view: View): number {
  switch (command.type) {
    case "play":
      return 100 + (KEEP_AN_ACTION.includes(command.card) ? 100 : CARDS[command.card].cost);
    case "buy":
    case "take":
      return isWanted(command.card, view) ? CARDS[command.card].cost : -1;
    case "refit":
      return -CARDS[command.card].cost - (CARDS[command.card].coins ?? 0);
    case "burn":
      return sum(command.cards, (card) => (card === "wreck" ? 1 : -1));
    case "sift":
    case "jettison":
      return sum(command.cards, (card) => 0.5 - useInHand(card));
    case "reorder":
      return useInHand(command.cards[0]);
    case "order":
      return sum(command.cards, (card) => CARDS[card].cost);
    case "borrow":
      return -command.coins;
    case "block":
      return Number(command.show);
    case "stock":
    case "end":
      return 0;
  }
}

function isWanted(card: Card, { market: { galleon = 0 } }: View): boolean {
  if (card === "sloop") return galleon <= 3;
  if (card === "raft") return galleon <= 1;
  return card === "galleon" || ((card === "amber" || card === "pearl") && galleon > 1);
}

function useInHand(card: Card): number {
  return CARDS[card].coins ?? (CARDS[card].play ? 2 : 0);
}

function sum(cards: readonly Card[], valueFor: (card: Card) => number): number {
  return cards.reduce((total, card) => total + valueFor(card), 0);
}
