import type { Card, Hand } from "@turnlog/engine";
import type { Block, Size } from "../text/block.ts";
import { centre, DIM, gap, type Look, type Row, run, wrap } from "../text/row.ts";

const NARROWEST_FACE = 3;
const CARD_HEIGHT = 3;

/** Hands as rows of cards, or as lists where the cards would not fit. */
export function drawHands(hands: readonly Hand[], { width, height }: Size): Block {
  const withTitles = (draw: (hand: Hand) => Block): Block =>
    hands.flatMap((hand) => [[run(String(hand.title), { color: hand.color, bold: true })], ...draw(hand)]);
  const cards = withTitles((hand) => dealOut(hand, width));
  return cards.length <= height ? cards : withTitles((hand) => wrap(hand.cards.flatMap(listed), width, height));
}

function dealOut(hand: Hand, width: number): Block {
  const face = Math.max(NARROWEST_FACE, ...hand.cards.map(({ text }) => run(String(text ?? "")).width));
  const perRow = Math.max(1, Math.floor(width / (face + 2)));
  const rows: Row[] = [];
  for (let first = 0; first === 0 || first < hand.cards.length; first += perRow) {
    const cards = hand.cards.slice(first, first + perRow).map((card) => drawCard(card, face, hand));
    for (let y = 0; y < CARD_HEIGHT; y++) rows.push(cards.flatMap((card) => card[y]));
  }
  return rows;
}

function drawCard({ text, color, marked }: Card, width: number, hand: Hand): Block {
  const [topLeft, topRight, bottomLeft, bottomRight, across, down] = marked ? "╔╗╚╝═║" : "╭╮╰╯─│";
  const border: Look = marked ? { color: "yellow", bold: true } : DIM;
  const face =
    text === undefined
      ? [run("░".repeat(width), { color: color ?? hand.color })]
      : centre([run(String(text), { color, bold: true })], width);
  return [
    [run(topLeft + across.repeat(width) + topRight, border)],
    [run(down, border), ...face, run(down, border)],
    [run(bottomLeft + across.repeat(width) + bottomRight, border)],
  ];
}

function listed({ text = "░░", color, marked }: Card): Row {
  return [run(marked ? `[${text}]` : String(text), { color, bold: marked }), gap(1)];
}
