import { counted, discarded, drew, gained, shuffled } from "./events.ts";
import type { Card, Ctx } from "./state.ts";

// The words that the cards' texts use.

export interface Bonus {
  readonly cards?: number;
  readonly actions?: number;
  readonly buys?: number;
  readonly coins?: number;
}

/** "+2 cards, +1 action", for the seat whose turn it is. */
export function add(ctx: Ctx, { cards = 0, actions = 0, buys = 0, coins = 0 }: Bonus): void {
  const { left, flow } = ctx.state;
  if (actions !== 0 || buys !== 0 || coins !== 0) {
    ctx.emit(counted, { actions: left.actions + actions, buys: left.buys + buys, coins: left.coins + coins });
  }
  if (cards > 0) draw(ctx, flow.seat, cards);
}

export function draw(ctx: Ctx, player: number, count: number): void {
  const cards = topCards(ctx, player, count);
  if (cards.length > 0) ctx.emit(drew, { player, cards });
}

/** The top of a deck. If that is too short, the discards are first shuffled under it. */
export function topCards(ctx: Ctx, player: number, count: number): Card[] {
  const own = ctx.state.players[player];
  if (own.top.length + own.deck.length < count && own.discards.length > 0) {
    ctx.emit(shuffled, { player, cards: ctx.random.shuffle(own.discards) });
  }
  return (own.top.length > 0 ? [...own.top, ...own.deck] : own.deck).slice(0, count);
}

export function discard(ctx: Ctx, player: number, cards: readonly Card[]): void {
  if (cards.length > 0) ctx.emit(discarded, { player, cards });
}

/** Moves a card from the market to a seat's discards, if one is left. */
export function gain(ctx: Ctx, player: number, card: Card, isBought = false): void {
  const left = ctx.state.market[card];
  if (left) ctx.emit(gained, { player, card, left: left - 1, isBought });
}
