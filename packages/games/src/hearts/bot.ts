import type { Bot, Tagged, Transition } from "@turnlog/engine";
import {
  ALL_POINTS,
  type Card,
  DECK,
  pointsOn,
  positionOf,
  QUEEN,
  rankOf,
  Suit,
  suitOf,
  winningCard,
} from "./cards.ts";
import type { Command } from "./rules.ts";
import { receiver, SEATS, type View } from "./state.ts";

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

/** So that a whole match to 100 points, at its worst, costs about as much as an illegal action does. */
const POINTS_A_REWARD = 100;

/** Four sets of cards (the hand, the trick, those gone, those passed on), the suit led, then each seat from the viewer's on. */
export function observe(
  { hands, trick, taken, gave, voids, points, broken, deal, goal }: View,
  player: number,
): number[] {
  const sets = [[hands[player]], [trick], taken, [gave[player]]];
  const numbers = new Array<number>(sets.length * DECK.length).fill(0);
  for (const [set, piles] of sets.entries()) {
    for (const pile of piles) for (const card of pile) if (card) numbers[set * DECK.length + positionOf(card)] = 1;
  }
  for (const suit of Suit.options) numbers.push(Number(trick.length > 0 && suitOf(trick[0]) === suit));
  for (let offset = 0; offset < SEATS.length; offset++) {
    const seat = (player + offset) % SEATS.length;
    numbers.push(points[seat] / goal, pointsOn(taken[seat]) / ALL_POINTS, Number(receiver(player, deal) === seat));
    for (const suit of Suit.options) numbers.push(Number(voids[seat].includes(suit)));
  }
  numbers.push(Number(broken));
  return numbers;
}

/** After each deal, a hundredth for each point that the seat took fewer than the mean of the others. */
export function reward({ before, after }: Transition<Pick<View, "points">, Tagged, Tagged>, player: number): number {
  let lead = 0;
  for (const [seat, points] of after.points.entries()) {
    lead += (points - before.points[seat]) * (seat === player ? -1 : 1 / (SEATS.length - 1));
  }
  return lead / POINTS_A_REWARD;
}
