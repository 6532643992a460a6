import { type Card as Face, type Hand, type Line, type Scene, type Tagged, type Viewer, z } from "@turnlog/engine";
import { CARDS, total } from "./cards.ts";
import { colorOf, LEGEND, PICTURES } from "./looks.ts";
import { pointsOf } from "./score.ts";
import { Card, roundOf, SEATS, type View } from "./state.ts";

export const howToPlay = [
  "Build a deck that buys ships. Whoever's ships score the most wins.",
  "On your turn you may play one action card, and then buy one card with the treasures in your hand. Cards can give you more of both. Then you discard all, and draw five. What you buy comes round when your discards are shuffled.",
  "Point at a card, or rest a finger on it, to read it. Click one in your hand to play it, or one in the market to buy it.",
  "The match ends with the round in which the galleons, or any three piles, run out.",
];

// The commands that name the cards of each place.
const FROM_HAND = ["play", "sift", "burn", "order", "refit", "jettison"];
const FROM_MARKET = ["buy", "take"];
const FROM_DECK = ["reorder"];

const Gain = z.object({ type: z.literal("gained"), player: z.int(), card: Card });

export function scene(view: View, viewer: Viewer, events: readonly Tagged[]): Scene {
  const { players, flow, left } = view;
  const { name, color } = SEATS[flow.seat];
  // One hand is enough to draw: the viewer's own, or else that of the seat that is playing.
  const holder = typeof viewer === "number" ? viewer : flow.seat;
  const { hand, top, table, deck, discards } = players[holder];
  const coins = left.coins + total(players[flow.seat].hand, "coins");
  const purse = players[flow.seat].hand.includes(null) ? "" : `$${coins} · `;
  const turn = `${name}: ${purse}actions ${left.actions} · buys ${left.buys}`;
  const played = facesOf(flow.seat, players[flow.seat].table);
  const known = top.map((card) => ({ ...faceOf(card), choice: card ?? undefined, choiceFor: FROM_DECK }));
  const held = facesOf(holder, [...table, ...hand])
    .slice(table.length)
    .map((face) => ({ ...face, choice: face.text, choiceFor: FROM_HAND }));
  const gained = events.flatMap(gainIn);
  const onTable = [...played, ...known.map((face) => ({ ...face, caption: "on the deck" })), ...gained];
  const inTerminal: Hand[] = [
    { title: `${name} has played`, color, cards: played, terminalOnly: true },
    { title: "Top of the deck", color: SEATS[holder].color, cards: known, terminalOnly: true },
  ];
  const piles = pilesOf(view);
  const points = players.map((_, seat) => `${SEATS[seat].name} ${pointsOf(view, seat)}`);
  const inHand = { title: `${SEATS[holder].name}'s hand`, color: SEATS[holder].color, cards: held };
  return {
    status: `Round ${roundOf(view)} · ${flow.outcome ? "the harbour is closed" : turn}`,
    hands: [
      { title: "Market", cards: piles.map(([card, count]) => pileOf(card, count)), browserOnly: true },
      {
        title: `Points: ${points.join(" · ")}`,
        cards: onTable.length > 0 ? onTable : [{ empty: true }],
        browserOnly: true,
      },
      {
        ...inHand,
        title: `${inHand.title} · deck ${deck.length + top.length} · discards ${discards.length}`,
        browserOnly: true,
      },
      { ...inHand, terminalOnly: true },
      ...inTerminal.filter(({ cards }) => cards.length > 0),
    ],
    panels: [
      { title: "Points", lines: players.map((_, seat) => seatLine(view, seat)), terminalOnly: true },
      { title: "Market", lines: piles.map(([card, count]) => pileLine(card, count)), terminalOnly: true },
    ],
    legend: LEGEND,
    linger: gained.length > 0,
  };
}

/** Copies of a card are told apart by counting them, so that the one that is played slides to the table. */
function facesOf(seat: number, cards: readonly (Card | null)[]): Face[] {
  return cards.map((card, index) => {
    const copies = cards.slice(0, index).filter((other) => other === card).length;
    return card ? { ...faceOf(card), id: `${seat}:${card}:${copies}` } : {};
  });
}

function faceOf(card: Card | null): Face {
  return card
    ? { text: card, name: `${card}: ${CARDS[card].text}`, color: colorOf(card), picture: PICTURES[card] }
    : {};
}

function gainIn(event: Tagged): Face[] {
  const gain = Gain.safeParse(event).data;
  return gain ? [{ ...faceOf(gain.card), marked: true, caption: `to ${SEATS[gain.player].name}` }] : [];
}

function pilesOf({ market }: View): [Card, number][] {
  return Card.options.flatMap((card): [Card, number][] => (card in market ? [[card, market[card] ?? 0]] : []));
}

function pileOf(card: Card, left: number): Face {
  if (left === 0) return { empty: true };
  const { cost, text } = CARDS[card];
  const name = `${card} ($${cost}, ${left} left): ${text}`;
  return { ...faceOf(card), name, badge: `$${cost}`, count: left, choice: card, choiceFor: FROM_MARKET };
}

function pileLine(card: Card, left: number): Line {
  const { cost, text } = CARDS[card];
  const pile = `${`$${cost}`.padStart(3)} ${card.padEnd(10)} ${`×${left}`.padEnd(3)}`;
  return [
    { text: pile, color: colorOf(card), dim: left === 0 },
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
