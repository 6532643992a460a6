import { z } from "@turnlog/engine";
import { Seat } from "@turnlog/kit";
import { type Card, card, g, SEATS } from "./state.ts";

const player = Seat;
const name = (seat: number): string => SEATS[seat].name;

export const shuffled = g.event("shuffled", {
  fields: { player, cards: z.array(card.hidden()) },
  reduce({ players }, { player, cards }) {
    players[player].deck.push(...cards);
    players[player].discards = [];
  },
  text: (e) => `${name(e.player)} shuffles ${listed(e.cards)} under the deck.`,
});

export const drew = g.event("drew", {
  fields: { player, cards: z.array(card.hidden("player")) },
  reduce({ players }, { player, cards }) {
    const { top, deck, hand } = players[player];
    for (const drawn of cards) {
      (top.length > 0 ? top : deck).shift();
      hand.push(drawn);
    }
  },
  text: (e) => `${name(e.player)} draws ${listed(e.cards)}.`,
});

export const looked = g.event("looked", {
  fields: { player, cards: z.array(card.hidden("player")) },
  reduce({ players }, { player, cards }) {
    players[player].deck.splice(0, cards.length);
    players[player].top.push(...cards);
  },
  text: (e) => `${name(e.player)} looks at ${listed(e.cards)}.`,
});

export const reordered = g.event("reordered", {
  fields: { player, cards: z.array(card.hidden("player")) },
  reduce({ players }, { player, cards }) {
    players[player].top = cards;
  },
  text: (e) => `${name(e.player)} puts back ${listed(e.cards)}.`,
});

export const played = g.event("played", {
  fields: { player, cards: z.array(card.open) },
  reduce({ players }, { player, cards }) {
    remove(players[player].hand, cards);
    players[player].table.push(...cards);
  },
  text: (e) => `${name(e.player)} plays ${listed(e.cards)}.`,
});

export const shown = g.event("shown", {
  fields: { player, card: card.named },
  text: (e) => `${name(e.player)} shows a ${e.card}, and is safe.`,
});

export const discarded = g.event("discarded", {
  fields: { player, cards: z.array(card.open) },
  reduce({ players }, { player, cards }) {
    remove(players[player].hand, cards);
    players[player].discards.push(...cards);
  },
  text: (e) => `${name(e.player)} discards ${listed(e.cards)}.`,
});

export const tableCleared = g.event("tableCleared", {
  fields: { player },
  reduce({ players }, { player }) {
    players[player].discards.push(...players[player].table.splice(0));
  },
});

export const gained = g.event("gained", {
  fields: { player, card: card.open, left: z.int(), isBought: z.boolean() },
  reduce({ players, market }, { player, card, left }) {
    market[card] = left;
    players[player].discards.push(card);
    players[player].owned.push(card);
  },
  text: (e) => `${name(e.player)} ${e.isBought ? "buys" : "gains"} ${e.card}.`,
});

export const scrapped = g.event("scrapped", {
  fields: { player, card: card.named },
  reduce({ players }, { player, card }) {
    remove(players[player].hand, [card]);
    remove(players[player].owned, [card]);
  },
  text: (e) => `${name(e.player)} scraps ${e.card}.`,
});

export const borrowed = g.event("borrowed", {
  fields: { player, debt: z.int() },
  reduce({ players }, { player, debt }) {
    players[player].debt = debt;
  },
  text: (e) => `${name(e.player)} now owes ${e.debt}.`,
});

export const counted = g.event("counted", {
  fields: { actions: z.int(), buys: z.int(), coins: z.int() },
  reduce(state, { actions, buys, coins }) {
    state.left = { actions, buys, coins };
  },
});

function remove(zone: Card[], cards: readonly Card[]): void {
  for (const one of cards) zone.splice(zone.indexOf(one), 1);
}

function listed(cards: readonly (Card | null)[]): string {
  if (!cards.includes(null)) return cards.join(", ");
  return cards.length === 1 ? "a card" : `${cards.length} cards`;
}
