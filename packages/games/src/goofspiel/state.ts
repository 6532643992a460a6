import { type DeepReadonly, z } from "@turnlog/engine";

export const MAX_CARDS = 13;
export const MAX_PLAYERS = 4;

const Card = z.int().min(1).max(MAX_CARDS);

export const Setup = z.strictObject({
  cards: Card.default(MAX_CARDS),
  players: z.int().min(2).max(MAX_PLAYERS).default(2),
});
/** How many cards a suit has (1 to 13; 13 by default), and how many play (2 to 4; 2 by default). */
export type Setup = z.input<typeof Setup>;

export const Command = z.strictObject({ type: z.literal("bid"), card: Card });
/** Seals a card from the hand as a bid for the prize. */
export type Command = z.infer<typeof Command>;

export const Event = z.discriminatedUnion("type", [
  // The card is optional so that the event still fits its schema once `viewEvent` has taken it out.
  z.object({ type: z.literal("bidSealed"), player: z.int(), card: Card.optional() }),
  z.object({ type: z.literal("bidsOpened"), bids: z.array(Card) }),
  z.object({ type: z.literal("prizeWon"), player: z.int(), score: z.int() }),
  z.object({ type: z.literal("prizeDiscarded") }),
  z.object({ type: z.literal("prizeTurnedUp"), prize: Card }),
]);
/** What happens in Goofspiel. Only its bidder sees the `card` of a `bidSealed`. */
export type Event = z.infer<typeof Event>;

/** A game of Goofspiel as one viewer sees it. */
export interface View {
  /** The prize on offer; `null` once the last is settled. */
  prize: number | null;
  /** The prizes to come, from the lowest. Each is drawn when it is needed, so their order is no secret to keep. */
  prizes: number[];
  /** Each seat's cards. A bid stays here until it is opened, or the gap would give it away. */
  hands: number[][];
  /** Each seat's bid: `null` until it is made, and `"sealed"` if the viewer may not see it. */
  bids: (number | "sealed" | null)[];
  /** The sum of each seat's prizes. */
  scores: number[];
}

/** A game of Goofspiel, with every bid known. */
export interface State extends View {
  /** Each seat's bid; `null` until it is made. */
  bids: (number | null)[];
}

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
