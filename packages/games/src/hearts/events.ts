import { z } from "@turnlog/engine";
import { perSeat, Seat } from "@turnlog/kit";
import { inOrder, pointsOn, Suit } from "./cards.ts";
import { card, forEachSeat, g, SEATS } from "./state.ts";

const name = (seat: number): string => SEATS[seat].name;

export const dealt = g.event("dealt", {
  fields: { deal: z.int(), hands: perSeat(z.array(card.hidden("owner"))) },
  reduce(s, e) {
    s.deal = e.deal;
    s.hands = e.hands;
    s.broken = false;
    s.taken = forEachSeat(() => []);
    s.gave = forEachSeat(() => []);
    s.voids = forEachSeat(() => []);
  },
  text: (e) => `Deal ${e.deal}.`,
});

export const passed = g.event("passed", {
  fields: { from: Seat, to: Seat, cards: z.array(card.hidden("from", "to")) },
  reduce(s, e) {
    s.hands[e.from] = s.hands[e.from].filter((held) => !e.cards.includes(held));
    s.hands[e.to] = inOrder([...s.hands[e.to], ...e.cards]);
    s.gave[e.from] = e.cards;
  },
  text: (e) => `${name(e.from)} passes ${e.cards[0] ? e.cards.join(" ") : "three cards"} to ${name(e.to)}.`,
});

export const leaderFound = g.event("leaderFound", {
  fields: { player: Seat, card: card.named },
  text: (e) => `${name(e.player)} holds the ${e.card}.`,
});

export const played = g.event("played", {
  fields: { player: Seat, card: card.open, broken: z.boolean() },
  reduce(s, e) {
    s.hands[e.player].splice(s.hands[e.player].indexOf(e.card), 1);
    s.trick.push(e.card);
    s.broken = e.broken;
  },
  text: (e, view) => `${name(e.player)} ${view.trick.length === 0 ? "leads" : "plays"} ${e.card}.`,
});

export const shownVoid = g.event("shownVoid", {
  fields: { player: Seat, suit: Suit },
  reduce(s, e) {
    s.voids[e.player].push(e.suit);
  },
});

export const trickWon = g.event("trickWon", {
  fields: { player: Seat },
  reduce(s, e) {
    s.taken[e.player].push(...s.trick.splice(0));
  },
  text(e, { trick }) {
    const points = pointsOn(trick);
    return `${name(e.player)} takes the trick${points > 0 ? `, for ${points}` : ""}.`;
  },
});

export const moonShot = g.event("moonShot", {
  fields: { player: Seat },
  text: (e) => `${name(e.player)} shoots the moon!`,
});

export const scored = g.event("scored", {
  fields: { points: z.array(z.int()) },
  reduce(s, e) {
    s.points = e.points;
  },
  text: (e) => `Points: ${e.points.map((points, seat) => `${name(seat)} ${points}`).join(", ")}.`,
});
