import { z } from "@turnlog/engine";
import { type ContextOf, memory, perSeat, rules, secret, type ViewOf } from "@turnlog/kit";
import { Card, DECK, FIRST_LEAD, Suit, suitOf } from "./cards.ts";

export const SEATS = [
  { name: "South", color: "blue" },
  { name: "West", color: "yellow" },
  { name: "North", color: "green" },
  { name: "East", color: "magenta" },
] as const;
export const HAND_SIZE = 13;
/** To the left, to the right, across, and then nobody passes. */
const PASS_DISTANCES = [1, 3, 2, 0];

export const card = secret(Card);

export const g = rules({
  state: {
    hands: perSeat(z.array(card.hidden("owner"))),
    trick: z.array(card.open),
    /** The tricks that each seat has won in this deal. */
    taken: perSeat(z.array(card.open)),
    /** The cards that a seat passed on, so that it knows who holds them. */
    gave: perSeat(memory(z.array(Card), [])),
    /** The suits that each seat has failed to follow. */
    voids: perSeat(z.array(Suit)),
    /** From the deals that are over. */
    points: perSeat(z.int()),
    /** Whether a heart has been played in this deal. */
    broken: z.boolean(),
    /** Counts from 1. */
    deal: z.int(),
    goal: z.int(),
  },
});

export type Ctx = ContextOf<typeof g>;
export type View = ViewOf<typeof g>;

export const deck = g.pool(card, {
  contents: () => DECK,
  allows(view, unseen, { owner }, viewer) {
    if (view.gave[viewer].includes(unseen)) return owner === receiver(viewer, view.deal);
    // Once the passing is over, whose turn it is tells who holds the first lead.
    if (unseen === FIRST_LEAD && view.flow.pending.length === 0) return owner === view.flow.seat;
    return !view.voids[owner].includes(suitOf(unseen));
  },
});

/** The seat to which a seat passes: itself, in a deal without passing. */
export function receiver(seat: number, deal: number): number {
  return (seat + PASS_DISTANCES[(deal - 1) % PASS_DISTANCES.length]) % SEATS.length;
}

export function forEachSeat<Value>(make: (seat: number) => Value): Value[] {
  return SEATS.map((_, seat) => make(seat));
}
