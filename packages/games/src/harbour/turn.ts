import { CARDS, follow, forSale, isAction, total } from "./cards.ts";
import { counted, played, tableCleared } from "./events.ts";
import { isLastTurn, outcomeOf } from "./score.ts";
import { Card, type Ctx, g, HAND_SIZE } from "./state.ts";
import { add, discard, draw, gain } from "./verbs.ts";

export const EACH_TURN = { actions: 1, buys: 1, coins: 0 };

const play = g.command("play", {
  prompt: "Play an action card",
  phase: "action",
  fields: { card: Card },
  options: (s, player) => ({ card: s.players[player].hand.filter(isAction) }),
  refuse: (s) => (s.left.actions > 0 ? undefined : { code: "no-actions", message: "You have no action left." }),
  label: ({ card }) => `Play ${card}`,
  effect(ctx, { card }) {
    ctx.emit(played, { player: ctx.player, cards: [card] });
    add(ctx, { actions: -1 });
    follow(ctx, card);
  },
});

// The first purchase lays down every treasure and the last ends the turn, so a plain turn is a single step.
const buy = g.command("buy", {
  prompt: "Buy a card",
  fields: { card: Card },
  options: (s, player) => ({ card: forSale(s, s.left.coins + total(s.players[player].hand, "coins")) }),
  label: ({ card }) => `Buy ${card} for $${CARDS[card].cost}`,
  effect(ctx, { card }) {
    const { state, player } = ctx;
    const cards = state.players[player].hand.filter((held) => CARDS[held].coins);
    if (cards.length > 0) ctx.emit(played, { player, cards });
    add(ctx, { coins: total(cards, "coins") - CARDS[card].cost, buys: -1 });
    gain(ctx, player, card, true);
    if (state.left.buys > 0) ctx.setPhase("buy");
    else endTurn(ctx);
  },
});

const end = g.command("end", { label: () => "End the turn", effect: endTurn });

export const turnParts = { play, buy, end };

function endTurn(ctx: Ctx): void {
  const { state, player } = ctx;
  discard(ctx, player, state.players[player].hand);
  if (state.players[player].table.length > 0) ctx.emit(tableCleared, { player });
  if (isLastTurn(state)) {
    ctx.end(outcomeOf(state));
    return;
  }
  draw(ctx, player, HAND_SIZE);
  ctx.emit(counted, EACH_TURN);
  ctx.setPhase("action");
  ctx.nextTurn();
}
