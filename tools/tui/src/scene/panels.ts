import type { Panel } from "turnlog";
import { type Block, beside, fill, heading, type Size } from "../text/block.ts";
import { DIM, type Row, run, split, textOf } from "../text/row.ts";
import { drawLine } from "./line.ts";

const COMFORTABLE_WIDTH = 34;

/** Panels one under another, and in more columns if there is width but no height. Those that come first get the room. */
export function drawPanels(panels: readonly Panel[], { width, height }: Size): Block {
  const most = Math.max(1, Math.floor(width / COMFORTABLE_WIDTH));
  const columns: Panel[][] = [[]];
  for (const panel of panels) {
    const last = columns[columns.length - 1];
    if (last.length > 0 && columns.length < most && heightOf([...last, panel]) > height) columns.push([panel]);
    else last.push(panel);
  }
  const each = Math.floor((width + 1) / columns.length) - 1;
  return beside(...columns.map((column) => drawColumn(column, { width: each, height })));
}

export function heightOf(panels: readonly Panel[]): number {
  return panels.reduce((sum, { lines }) => sum + 1 + lines.length, 0);
}

/** A line that happens to be cut between two words needs no ellipsis, which would cost a letter of the first. */
function cutAtWord(row: Row, width: number): Row {
  const [head, tail] = split(row, width);
  return textOf(tail).startsWith(" ") ? head : row;
}

function drawColumn(panels: readonly Panel[], { width, height }: Size): Block {
  const airy = heightOf(panels) + panels.length - 1 <= height;
  const rows = panels.flatMap(({ title, color, lines }, index): Row[] => [
    ...(airy && index > 0 ? [[]] : []),
    heading(String(title), width, { color }),
    ...lines.slice(0, height).map((line) => cutAtWord(drawLine(line), width)),
  ]);
  if (rows.length > height && height > 0) rows[height - 1] = [run(`… ${heightOf(panels) - height + 1} more`, DIM)];
  return fill(rows, { width, height: Math.min(height, rows.length) });
}
