import type { Area, Card, Hand } from "@turnlog/engine";
import { fillAreas } from "@turnlog/presenter";
import { Box } from "ink";
import { type ReactElement, type ReactNode, useContext } from "react";
import { PaletteContext, textPropsOf } from "../text/palette.ts";
import { BOLD, centre, DIM, gap, type Row, run, widthOf, wrap } from "../text/row.ts";
import type { Size } from "../widgets/pane.tsx";
import { TextRow, TextRows } from "../widgets/text.tsx";

const NARROWEST_FACE = 3;
const CARD_HEIGHT = 3;
const BORDERS = 2;

/** Some rows of text, and under them perhaps a hand's cards in boxes. */
interface Block {
  readonly rows: readonly Row[];
  readonly hand?: Hand;
}

/** How some hands lie: as rows of cards, or as lists where the cards would not fit. */
export interface HandsLayout extends Size {
  readonly blocks: readonly Block[];
}

export function layOutHands(hands: readonly Hand[], areas: readonly Area[], room: Size): HandsLayout {
  const boxed = (hand: Hand): Block => ({ rows: [titleOf(hand)], hand });
  const wrapped = (row: Row): Row[] => wrap(row, room.width, room.height);
  const inAreas = (isBoxed: (hand: Hand) => boolean): Block[] =>
    fillAreas(areas, hands).flatMap((area) => {
      const faceUp = area.hands.filter((hand) => isBoxed(hand) && hand.cards.some(({ text }) => text !== undefined));
      const lists = area.hands.filter((hand) => !faceUp.includes(hand)).map(inLine);
      return [{ rows: sideBySide([headingOf(area), ...lists], room.width).flatMap(wrapped) }, ...faceUp.map(boxed)];
    });
  const ways =
    areas.length > 0
      ? [inAreas(() => true), inAreas((hand) => hand === hands.at(-1)), inAreas(() => false)]
      : [hands.map(boxed), hands.map((hand) => ({ rows: [titleOf(hand), ...wrapped(listOf(hand))] }))];
  const layouts = ways.map((blocks) => measure(blocks, room));
  const smallest = layouts[layouts.length - 1];
  const fitting = layouts.find(({ height }) => height <= room.height);
  if (fitting || areas.length === 0) return fitting ?? smallest;
  // The last area is the viewer's own, so it is the top that is cut off.
  return measure([{ rows: smallest.blocks.flatMap(({ rows }) => rows).slice(-Math.max(1, room.height)) }], room);
}

/** Joins rows for as long as they fit in a width. */
function sideBySide(rows: readonly Row[], width: number): Row[] {
  const joined: Row[] = [];
  for (const row of rows) {
    const last = joined.at(-1);
    if (last && widthOf(last) + 1 + widthOf(row) <= width) joined[joined.length - 1] = [...last, gap(1), ...row];
    else joined.push(row);
  }
  return joined;
}

function measure(blocks: readonly Block[], room: Size): HandsLayout {
  const sizes = blocks.map(({ rows, hand }): Size => {
    const text = { width: Math.max(0, ...rows.map(widthOf)), height: rows.length };
    if (!hand) return text;
    const each = faceWidthOf(hand) + BORDERS;
    const perRow = Math.max(1, Math.floor(room.width / each));
    const { length } = hand.cards;
    return {
      width: Math.max(text.width, each * Math.min(perRow, length)),
      height: text.height + CARD_HEIGHT * Math.max(1, Math.ceil(length / perRow)),
    };
  });
  const height = sizes.reduce((sum, size) => sum + size.height, 0);
  return { blocks, width: Math.max(0, ...sizes.map(({ width }) => width)), height };
}

export function Hands({ blocks, width }: HandsLayout): ReactNode {
  return blocks.map(({ rows, hand }, index) => (
    <Box key={index} flexDirection="column" flexShrink={0} width={width}>
      <TextRows rows={rows} />
      {hand && (
        <Box flexWrap="wrap" minHeight={CARD_HEIGHT}>
          {hand.cards.map((card, place) => (
            <PlayingCard key={place} card={card} hand={hand} />
          ))}
        </Box>
      )}
    </Box>
  ));
}

function PlayingCard({ card, hand }: { readonly card: Card; readonly hand: Hand }): ReactElement {
  const { text, color, marked } = card;
  const width = faceWidthOf(hand);
  const border = textPropsOf({ color: marked ? "yellow" : undefined }, useContext(PaletteContext));
  const face =
    text === undefined
      ? run("░".repeat(width), { color: color ?? hand.color })
      : run(labelOf(card, hand), { color, bold: true });
  return (
    <Box flexShrink={0} borderStyle={marked ? "double" : "round"} borderColor={border.color} borderDimColor={!marked}>
      <TextRow row={centre([face], width)} />
    </Box>
  );
}

/** In an area, a hand's title is second to the area's. */
function titleOf({ title, color, area }: Hand): Row {
  return [run(String(title), { color, bold: area === undefined, dim: area !== undefined })];
}

function headingOf({ title, color, counters = [] }: Area): Row {
  const counted = counters.flatMap(({ label, value }) => [run(` ${label} `), run(String(value), BOLD), gap(1)]);
  return [run("── ", DIM), ...(title === undefined ? [] : [run(`${title} `, { color, bold: true })]), ...counted];
}

function faceWidthOf(hand: Hand): number {
  return Math.max(NARROWEST_FACE, ...hand.cards.map((card) => run(labelOf(card, hand)).width));
}

/** A card's caption is said only in an area, where no panel of the game's own can be expected to. */
function labelOf({ text = "░░", count, caption }: Card, { area }: Hand): string {
  return `${text}${count === undefined ? "" : ` ×${count}`}${caption && area !== undefined ? ` (${caption})` : ""}`;
}

function listOf(hand: Hand): Row {
  const hasTitles = hand.cards.some((card) => labelOf(card, hand).length > NARROWEST_FACE);
  return hand.cards.flatMap((card, index) => {
    const { color, marked } = card;
    const label = labelOf(card, hand);
    return [
      run(marked ? `[${label}]` : label, { color, bold: marked }),
      run(hasTitles && index < hand.cards.length - 1 ? ", " : " "),
    ];
  });
}

function inLine(hand: Hand): Row {
  return [...titleOf(hand), run(": ", DIM), ...(hand.cards.length > 0 ? listOf(hand) : [run("none ", DIM)])];
}
