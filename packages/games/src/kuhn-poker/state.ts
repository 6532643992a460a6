import { type DeepReadonly, type Transition, z } from "@turnlog/engine";

/** From the lowest to the highest. */
export const DECK = ["J", "Q", "K"] as const;
export const ANTE = 1;
export const BET = 1;

export const Card = z.enum(DECK);
/** A jack, a queen or a king. */
export type Card = z.infer<typeof Card>;

export const Setup = z.strictObject({});

export const Command = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("pass") }),
  z.strictObject({ type: z.literal("bet") }),
]);
/** `pass` checks or, facing a bet, folds. `bet` bets or, facing a bet, calls. */
export type Command = z.infer<typeof Command>;

export const Event = z.discriminatedUnion("type", [
  z.object({ type: z.literal("passed"), player: z.int() }),
  z.object({ type: z.literal("betPlaced"), player: z.int(), stake: z.int() }),
  z.object({ type: z.literal("cardsShown"), cards: z.array(Card) }),
  z.object({ type: z.literal("potWon"), player: z.int() }),
]);
/** What happens in a hand of Kuhn poker. All of it is public. */
export type Event = z.infer<typeof Event>;

/** A hand of Kuhn poker as one viewer sees it. */
export interface View {
  /** Each seat's card, or `null` if it is hidden. */
  cards: (Card | null)[];
  /** The chips that each seat has put in the pot. */
  stakes: number[];
  /** The seat to act. */
  turn: number;
  /** Whether the hand came to a showdown. */
  shown: boolean;
  /** The seat that took the pot. */
  winner: number | null;
}

/** A hand of Kuhn poker, with both cards known. */
export interface State extends View {
  /** Each seat's card. */
  cards: Card[];
}

export function facesBet({ stakes }: DeepReadonly<View>, player: number): boolean {
  return stakes[player] < stakes[1 - player];
}

export function netChips({ winner, stakes }: DeepReadonly<State>, player: number): number {
  if (winner === null) return 0;
  return winner === player ? stakes[1 - player] : -stakes[player];
}

export function actionSpace(): Command[] {
  return [{ type: "pass" }, { type: "bet" }];
}

/** The seat's card, whether it plays second, whether it has bet, and whether the other has. */
export function observe({ cards, stakes }: DeepReadonly<View>, player: number): boolean[] {
  const card = DECK.map((rank) => cards[player] === rank);
  return [...card, player === 1, stakes[player] > ANTE, stakes[1 - player] > ANTE];
}

export function reward({ after }: Transition<State, Command, Event>, player: number): number {
  return netChips(after, player);
}
