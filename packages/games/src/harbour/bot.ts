import type { Bot, Tagged } from "@turnlog/engine";
import { CARDS } from "./cards.ts";
import type { Command } from "./parts.ts";
import { pointsOf } from "./score.ts";
import { Card, HAND_SIZE, roundOf, type View } from "./state.ts";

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

const TYPICAL = { coins: 8, pile: 10, points: 30 };

/**
 * Counts of each card: in the seat's hand, on top of its deck, in its discards, on the table, in the market, and owned
 * by each seat from the viewer's on. Then what is left to spend, and the round. The mask tells which question is open.
 */
export function observe(view: View, player: number): number[] {
  const { players, market, left, flow } = view;
  const { hand, top, discards } = players[player];
  const numbers: number[] = [];
  for (const cards of [hand, top, discards, players[flow.seat].table]) numbers.push(...countsOf(cards, 1));
  for (const card of Card.options) numbers.push((market[card] ?? 0) / TYPICAL.pile);
  for (let offset = 0; offset < players.length; offset++) {
    const seat = (player + offset) % players.length;
    numbers.push(...countsOf(players[seat].owned, TYPICAL.pile), pointsOf(view, seat) / TYPICAL.points);
    numbers.push(players[seat].hand.length / HAND_SIZE, Number(seat === flow.seat));
  }
  numbers.push(left.actions, left.buys, left.coins / TYPICAL.coins, Number(flow.phase === "buy"));
  numbers.push(Number(flow.pending.length > 0), roundOf(view) / view.lastRound);
  return numbers;
}

function countsOf(cards: readonly (Card | null)[], unit: number): number[] {
  const counts = Card.options.map(() => 0);
  for (const card of cards) if (card) counts[Card.options.indexOf(card)] += 1 / unit;
  return counts;
}
