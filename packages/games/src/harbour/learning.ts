import { pointsOf } from "./score.ts";
import { Card, HAND_SIZE, roundOf, type View } from "./state.ts";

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
