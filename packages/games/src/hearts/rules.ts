import { type CommandOf, setOf } from "@turnlog/kit";
import { ALL_POINTS, Card, DECK, FIRST_LEAD, inOrder, pointsOn, suitOf, winningCard } from "./cards.ts";
import * as events from "./events.ts";
import { type Ctx, deck, forEachSeat, g, HAND_SIZE, receiver, SEATS } from "./state.ts";

export function startDeal(ctx: Ctx): void {
  const deal = ctx.state.deal + 1;
  const cards = ctx.random.shuffle(DECK);
  ctx.emit(events.dealt, { deal, hands: forEachSeat(() => inOrder(cards.splice(0, HAND_SIZE))) });
  if (receiver(0, deal) !== 0) ctx.ask(pass, ctx.around(0));
  ctx.later(findLeader);
}

const pass = g.simultaneous("pass", {
  prompt: "Pass three cards",
  fields: { cards: setOf(Card) },
  options: (s, player) => ({ cards: { from: s.hands[player], count: 3 } }),
  label: ({ cards }) => `Pass ${cards.join(" ")}`,
  effect(ctx, answers) {
    for (const { player, cards } of answers) {
      ctx.emit(events.passed, { from: player, to: receiver(player, ctx.state.deal), cards });
    }
  },
});

const findLeader = g.task("findLeader", {
  effect(ctx) {
    const player = ctx.state.hands.findIndex((hand) => hand.includes(FIRST_LEAD));
    ctx.emit(events.leaderFound, { player, card: FIRST_LEAD });
    ctx.nextTurn(player);
  },
});

const REFUSALS = {
  firstLead: { code: "first-lead", message: `The ${FIRST_LEAD} leads the first trick.` },
  followSuit: { code: "follow-suit", message: "You must follow the suit that was led." },
  notBroken: { code: "not-broken", message: "Hearts cannot be led until one has been played." },
  firstTrick: { code: "first-trick", message: "No points may be played on the first trick." },
};

const play = g.command("play", {
  prompt: "Play a card",
  fields: { card: Card },
  options: (s, player) => ({ card: s.hands[player] }),
  refuse({ hands, trick, broken }, { card }, player) {
    const hand = hands[player];
    const isFirstTrick = hand.length === HAND_SIZE;
    if (trick.length === 0) {
      if (isFirstTrick && card !== FIRST_LEAD) return REFUSALS.firstLead;
      if (!broken && suitOf(card) === "♥" && hand.some((other) => suitOf(other) !== "♥")) return REFUSALS.notBroken;
      return undefined;
    }
    const led = suitOf(trick[0]);
    if (suitOf(card) !== led && hand.some((other) => suitOf(other) === led)) return REFUSALS.followSuit;
    if (isFirstTrick && pointsOn([card]) > 0 && hand.some((other) => pointsOn([other]) === 0))
      return REFUSALS.firstTrick;
  },
  label: ({ card }) => `Play ${card}`,
  effect(ctx, { card }) {
    const { state, player } = ctx;
    ctx.emit(events.played, { player, card, broken: state.broken || suitOf(card) === "♥" });
    const suit = suitOf(state.trick[0]);
    if (suitOf(card) !== suit && !state.voids[player].includes(suit)) ctx.emit(events.shownVoid, { player, suit });
    if (state.trick.length < SEATS.length) ctx.nextTurn();
    else finishTrick(ctx);
  },
});

function finishTrick(ctx: Ctx): void {
  const { trick, hands } = ctx.state;
  const winner = ctx.around(ctx.player + 1)[trick.indexOf(winningCard(trick))];
  ctx.emit(events.trickWon, { player: winner });
  if (hands[winner].length > 0) ctx.nextTurn(winner);
  else finishDeal(ctx);
}

function finishDeal(ctx: Ctx): void {
  const taken = ctx.state.taken.map(pointsOn);
  const shooter = taken.indexOf(ALL_POINTS);
  if (shooter >= 0) ctx.emit(events.moonShot, { player: shooter });
  const points = ctx.state.points.map((sum, seat) => sum + (shooter >= 0 ? ALL_POINTS - taken[seat] : taken[seat]));
  ctx.emit(events.scored, { points });
  const winners = ctx.around(0).filter((seat) => points[seat] === Math.min(...points));
  if (Math.max(...points) < ctx.state.goal) startDeal(ctx);
  else ctx.end({ winners, scores: points.map((sum) => 0 - sum) });
}

export const parts = { deck, ...events, pass, findLeader, play };

export type Command = CommandOf<typeof parts>;
