import type { Tagged, Transition } from "@turnlog/engine";
import { ALL_POINTS, DECK, pointsOn, positionOf, Suit, suitOf } from "./cards.ts";
import { receiver, SEATS, type View } from "./state.ts";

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
