import { cutBeforeNumber, printable } from "@turnlog/base";
import type { Mark, Style } from "@turnlog/engine";
import stringWidth from "string-width";

/** A scene's styles, and those that only the terminal's own parts use. */
export interface Look extends Style {
  readonly inverse?: boolean;
  /** The background of a marked cell. */
  readonly shade?: Mark["kind"];
}

/** Printable text in one look. Make one with `run`. */
export interface StyledText {
  readonly text: string;
  readonly width: number;
  readonly look: Look;
}

/** One line of the screen, or of a part of it. */
export type Row = readonly StyledText[];

export const DIM: Look = { dim: true };
export const BOLD: Look = { bold: true };

// ASCII, and the arrows, lines and blocks that fill most of a frame. Measuring other text is far slower.
const NARROW = /^[ -~·×…←-↓─-▟■●○◆▸▾›‖]*$/;
const WITHIN_COORDINATES = /(\(\d+,) /g;
const graphemes = new Intl.Segmenter();

/** The only way for text to reach the screen, so that no control character does. */
export function run(text: string, look: Look = {}): StyledText {
  if (NARROW.test(text)) return { text, width: text.length, look };
  const safe = printable(text);
  return { text: safe, width: stringWidth(safe), look };
}

export function gap(width: number, look?: Look): StyledText {
  return run(" ".repeat(Math.max(0, width)), look);
}

export function widthOf(row: Row): number {
  return row.reduce((sum, { width }) => sum + width, 0);
}

export function textOf(row: Row): string {
  return row.map(({ text }) => text).join("");
}

export function restyle(row: Row, look: Look): Row {
  return row.map((part) => ({ ...part, look: { ...part.look, ...look } }));
}

/** The part of a row that fits in so many columns, and the rest. A wide character is never halved. */
export function split(row: Row, width: number): [Row, Row] {
  let room = width;
  for (const [index, part] of row.entries()) {
    if (part.width > room) {
      const head = prefix(part, room);
      const tail = run(part.text.slice(head.text.length), part.look);
      return [
        [...row.slice(0, index), head],
        [tail, ...row.slice(index + 1)],
      ];
    }
    room -= part.width;
  }
  return [row, []];
}

function prefix({ text, look }: StyledText, width: number): StyledText {
  if (NARROW.test(text)) return run(text.slice(0, Math.max(0, width)), look);
  let room = width;
  for (const { segment, index } of graphemes.segment(text)) {
    room -= run(segment).width;
    if (room < 0) return run(text.slice(0, index), look);
  }
  return run(text, look);
}

/** A row of at most this width. One that is too long ends in an ellipsis, and never within a number. */
export function clip(row: Row, width: number): Row {
  if (widthOf(row) <= width) return row;
  if (width < 1) return [];
  const fitting = textOf(split(row, width - 1)[0]);
  const kept = fitting.slice(0, cutBeforeNumber(textOf(row), fitting.length));
  return [...split(row, run(kept).width)[0], run("…", DIM)];
}

/** A row of exactly this width. */
export function fit(row: Row, width: number): Row {
  const clipped = clip(row, width);
  return [...clipped, gap(width - widthOf(clipped))];
}

export function centre(row: Row, width: number): Row {
  return fit([gap(Math.floor((width - widthOf(row)) / 2)), ...row], width);
}

/** Breaks a row into at most `limit` rows, at spaces where it can. */
export function wrap(row: Row, width: number, limit: number): Row[] {
  const rows: Row[] = [];
  let rest = row;
  while (widthOf(rest) > width && rows.length < limit - 1) {
    const fitting = textOf(split(rest, width + 1)[0]);
    const space = fitting.replace(WITHIN_COORDINATES, "$1_").lastIndexOf(" ");
    const [head, tail] = split(rest, space > 0 ? run(fitting.slice(0, space)).width : width);
    rows.push(head);
    rest = space > 0 ? split(tail, 1)[1] : tail;
  }
  return [...rows, clip(rest, width)];
}
