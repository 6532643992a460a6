import { z } from "@turnlog/engine";

/** From the lowest to the highest. */
const RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"] as const;
const SUITS = ["♣", "♦", "♠", "♥"] as const;

export const Suit = z.enum(SUITS);
export type Suit = z.infer<typeof Suit>;
export type Card = `${(typeof RANKS)[number]}${Suit}`;

/** In the order in which a hand is held. */
export const DECK: readonly Card[] = SUITS.flatMap((suit) => RANKS.map((rank): Card => `${rank}${suit}`));
export const Card = z.enum(DECK);

export const FIRST_LEAD: Card = "2♣";
export const QUEEN: Card = "Q♠";
export const ALL_POINTS = 26;

const POSITIONS = new Map(DECK.map((card, position) => [card, position]));
export const positionOf = (card: Card): number => POSITIONS.get(card) ?? -1;

export function suitOf(card: Card): Suit {
  return SUITS[Math.floor(positionOf(card) / RANKS.length)];
}

export function rankOf(card: Card): number {
  return positionOf(card) % RANKS.length;
}

export function pointsOn(cards: readonly Card[]): number {
  return cards.reduce((sum, card) => sum + (card === QUEEN ? 13 : suitOf(card) === "♥" ? 1 : 0), 0);
}

export function inOrder(cards: readonly Card[]): Card[] {
  return cards.toSorted((left, right) => positionOf(left) - positionOf(right));
}

/** The highest card of the suit that was led. */
export function winningCard(trick: readonly Card[]): Card {
  return trick.reduce((best, card) => (suitOf(card) === suitOf(best) && rankOf(card) > rankOf(best) ? card : best));
}
