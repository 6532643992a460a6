import type { Card, Hand } from "@turnlog/engine";
import { Box } from "ink";
import { type ReactElement, type ReactNode, useContext } from "react";
import { PaletteContext, textPropsOf } from "../text/palette.ts";
import { centre, gap, type Row, run, widthOf, wrap } from "../text/row.ts";
import type { Size } from "../widgets/pane.tsx";
import { TextRow, TextRows } from "../widgets/text.tsx";

const NARROWEST_FACE = 3;
const CARD_HEIGHT = 3;
const BORDERS = 2;

/** How some hands lie: as rows of cards, or as lists where the cards would not fit. */
export interface HandsLayout extends Size {
  readonly hands: readonly Hand[];
  /** Each hand's rows, if they are lists. */
  readonly lists?: readonly Row[][];
}

export function layOutHands(hands: readonly Hand[], room: Size): HandsLayout {
  const titles = Math.max(0, ...hands.map((hand) => widthOf(titleOf(hand))));
  const spreads = hands.map((hand): Size => {
    const each = faceWidthOf(hand) + BORDERS;
    const perRow = Math.max(1, Math.floor(room.width / each));
    const { length } = hand.cards;
    return { width: each * Math.min(perRow, length), height: CARD_HEIGHT * Math.max(1, Math.ceil(length / perRow)) };
  });
  const height = spreads.reduce((sum, spread) => sum + 1 + spread.height, 0);
  if (height <= room.height) return { hands, width: Math.max(titles, ...spreads.map(({ width }) => width)), height };
  const lists = hands.map((hand) => wrap(hand.cards.flatMap(listed), room.width, room.height));
  return {
    hands,
    lists,
    width: Math.max(titles, ...lists.flat().map(widthOf)),
    height: hands.length + lists.flat().length,
  };
}

export function Hands({ hands, lists, width }: HandsLayout): ReactNode {
  return hands.map((hand, index) => (
    <Box key={index} flexDirection="column" flexShrink={0} width={width}>
      <TextRow row={titleOf(hand)} />
      {lists ? (
        <TextRows rows={lists[index]} />
      ) : (
        <Box flexWrap="wrap" minHeight={CARD_HEIGHT}>
          {hand.cards.map((card, place) => (
            <PlayingCard key={place} card={card} hand={hand} />
          ))}
        </Box>
      )}
    </Box>
  ));
}

function PlayingCard({
  card: { text, color, marked },
  hand,
}: {
  readonly card: Card;
  readonly hand: Hand;
}): ReactElement {
  const width = faceWidthOf(hand);
  const border = textPropsOf({ color: marked ? "yellow" : undefined }, useContext(PaletteContext));
  const face =
    text === undefined
      ? run("░".repeat(width), { color: color ?? hand.color })
      : run(String(text), { color, bold: true });
  return (
    <Box flexShrink={0} borderStyle={marked ? "double" : "round"} borderColor={border.color} borderDimColor={!marked}>
      <TextRow row={centre([face], width)} />
    </Box>
  );
}

function titleOf({ title, color }: Hand): Row {
  return [run(String(title), { color, bold: true })];
}

function faceWidthOf({ cards }: Hand): number {
  return Math.max(NARROWEST_FACE, ...cards.map(({ text }) => run(String(text ?? "")).width));
}

function listed({ text = "░░", color, marked }: Card): Row {
  return [run(marked ? `[${text}]` : String(text), { color, bold: marked }), gap(1)];
}
