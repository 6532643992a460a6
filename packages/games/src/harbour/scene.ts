import type { Color, Card as Face, Hand, Line, Picture, Scene, Viewer } from "turnlog";
import { CARDS, total } from "./cards.ts";
import { pointsOf } from "./score.ts";
import { ACTIONS, Card, roundOf, SEATS, type View } from "./state.ts";

export const howToPlay = [
  "Build a deck that buys ships. Whoever's ships score the most wins.",
  "On your turn you may play one action card, and then buy one card with the treasures in your hand. Cards can give you more of both. Then you discard all, and draw five. What you buy comes round when your discards are shuffled.",
  "The match ends with the round in which the galleons, or any three piles, run out.",
  ...ACTIONS.map((card) => `${card} ($${CARDS[card].cost}): ${CARDS[card].text}`),
];

/** The commands that name cards in the hand. The others name those of the market or the deck. */
const FROM_HAND = ["play", "sift", "burn", "order", "refit", "jettison"];

export function scene(view: View, viewer: Viewer): Scene {
  const { players, market, flow, left } = view;
  const { name, color } = SEATS[flow.seat];
  // One hand is enough to draw: the viewer's own, or else that of the seat that is playing.
  const holder = typeof viewer === "number" ? viewer : flow.seat;
  const { hand, top } = players[holder];
  const coins = left.coins + total(players[flow.seat].hand, "coins");
  const turn = `${name}: $${coins} · actions ${left.actions} · buys ${left.buys}`;
  const hands: Hand[] = [
    { title: `${name} has played`, color, cards: players[flow.seat].table.map((card) => faceOf(card)) },
    {
      title: `${SEATS[holder].name}'s hand`,
      color: SEATS[holder].color,
      cards: hand.map((card) => faceOf(card, true)),
    },
    { title: "Top of the deck", color: SEATS[holder].color, cards: top.map((card) => faceOf(card)) },
  ];
  return {
    status: `Round ${roundOf(view)} · ${flow.outcome ? "the harbour is closed" : turn}`,
    hands: hands.filter(({ cards }) => cards.length > 0),
    panels: [
      { title: "Points", lines: players.map((_, seat) => seatLine(view, seat)) },
      {
        title: "Market",
        lines: Card.options.flatMap((card) => (card in market ? [pileLine(card, market[card] ?? 0)] : [])),
      },
    ],
  };
}

function faceOf(card: Card | null, isInHand = false): Face {
  if (!card) return {};
  return {
    text: card,
    name: `${card}: ${CARDS[card].text}`,
    ...lookOf(card),
    ...(isInHand && { choice: card, choiceFor: FROM_HAND }),
  };
}

function lookOf(card: Card): { color: Color; picture: Picture } {
  const { coins, points, hit } = CARDS[card];
  if (coins) return { color: "yellow", picture: coins > 2 ? "cut-diamond" : coins > 1 ? "coins" : "two-coins" };
  if (points) return points > 0 ? { color: "green", picture: "sailboat" } : { color: "gray", picture: "waves" };
  return hit ? { color: "red", picture: "crossed-swords" } : { color: "cyan", picture: "scroll-unfurled" };
}

function pileLine(card: Card, left: number): Line {
  const { cost, text } = CARDS[card];
  const pile = `${`$${cost}`.padStart(3)} ${card.padEnd(10)} ${`×${left}`.padEnd(3)}`;
  return [
    { text: pile, color: lookOf(card).color, dim: left === 0 },
    { text: ` ${text}`, dim: true },
  ];
}

function seatLine(view: View, seat: number): Line {
  const { deck, top, hand, discards } = view.players[seat];
  const { name, color } = SEATS[seat];
  const piles = ` hand ${hand.length} deck ${deck.length + top.length} used ${discards.length}`;
  return [
    { text: `${name.padEnd(6)} ${String(pointsOf(view, seat)).padStart(3)}`, color },
    { text: piles, dim: true },
  ];
}
