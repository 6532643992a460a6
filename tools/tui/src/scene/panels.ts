import type { Panel } from "@turnlog/engine";
import { clamp } from "@turnlog/presenter";
import { type Block, beside, fill, heading, type Size } from "../text/block.ts";
import { DIM, type Row, run, split, textOf } from "../text/row.ts";
import { type Binding, bothWays } from "../widgets/bindings.ts";
import { drawLine } from "./line.ts";

const COMFORTABLE_WIDTH = 34;

const SCROLL_ROWS = 3;

/** How far the panels that do not fit are scrolled. */
export class PanelScroll {
  rows = 0;
  /** The most rows that a column of the last frame had out of sight. */
  hidden = 0;
}

export function scrollBinding(scroll: PanelScroll): Binding {
  const move = (direction: number): void => {
    scroll.rows = clamp(Math.min(scroll.rows, scroll.hidden) + direction * SCROLL_ROWS, 0, scroll.hidden);
  };
  return { keys: ["[", "]"], help: "scroll long panels", act: bothWays(move) };
}

/** Panels one under another, and in more columns if there is width but no height. Those that come first get the room. */
export function drawPanels(panels: readonly Panel[], { width, height }: Size, scroll: PanelScroll): Block {
  const most = Math.max(1, Math.floor(width / COMFORTABLE_WIDTH));
  const columns: Panel[][] = [[]];
  for (const panel of panels) {
    const last = columns[columns.length - 1];
    if (last.length > 0 && columns.length < most && heightOf([...last, panel]) > height) columns.push([panel]);
    else last.push(panel);
  }
  const each = Math.floor((width + 1) / columns.length) - 1;
  return beside(...columns.map((column) => drawColumn(column, { width: each, height }, scroll)));
}

export function heightOf(panels: readonly Panel[]): number {
  return panels.reduce((sum, { lines }) => sum + 1 + lines.length, 0);
}

/** A line that happens to be cut between two words needs no ellipsis, which would cost a letter of the first. */
function cutAtWord(row: Row, width: number): Row {
  const [head, tail] = split(row, width);
  return textOf(tail).startsWith(" ") ? head : row;
}

function drawColumn(panels: readonly Panel[], { width, height }: Size, scroll: PanelScroll): Block {
  const airy = heightOf(panels) + panels.length - 1 <= height;
  const drawers = panels.flatMap(({ title, color, lines }, index): (() => Row)[] => [
    ...(airy && index > 0 ? [() => []] : []),
    () => heading(String(title), width, { color }),
    ...lines.map((line) => () => cutAtWord(drawLine(line), width)),
  ]);
  if (drawers.length <= height)
    return fill(
      drawers.map((draw) => draw()),
      { width, height: drawers.length },
    );
  // The last row says what is out of sight.
  const room = Math.max(0, height - 1);
  const hidden = drawers.length - room;
  const first = Math.min(scroll.rows, hidden);
  scroll.hidden = Math.max(scroll.hidden, hidden);
  const notes = [first > 0 && `↑ ${first} more ([)`, first < hidden && `↓ ${hidden - first} more (])`];
  const rows = drawers.slice(first, first + room).map((draw) => draw());
  return fill([...rows, [run(notes.filter(Boolean).join("  "), DIM)]], { width, height });
}
