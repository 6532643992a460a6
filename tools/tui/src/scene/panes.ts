import { clamp } from "@turnlog/presenter";
import { type Block, beside, fill, type Pane, type Size } from "../text/block.ts";

const COLUMN = { least: 35, most: 56, share: 1 / 3 };
const NARROWEST_MAIN = 16;

/** A pane with the log beside it, or under it where the room is narrow. */
export function withLog(main: Pane, log: Pane, { width, height }: Size): Block {
  if (width < 2 * COLUMN.least) return stacked(main, log, Math.ceil(height / 2), { width, height });
  return sideBySide(main, log, columnWidth(width), { width, height });
}

/** A pane with a narrower one, such as the state tree or a menu, on its right. */
export function withAside(main: Pane, aside: Pane, size: Size): Block {
  const rest = size.width - columnWidth(size.width) - 1;
  return rest < NARROWEST_MAIN ? aside(size) : sideBySide(main, aside, rest, size);
}

/** Gives the upper pane so many rows, and the lower one the rest. */
export function stacked(upper: Pane, lower: Pane, rows: number, { width, height }: Size): Block {
  return [...filled(upper, { width, height: rows }), ...filled(lower, { width, height: height - rows })];
}

/** Gives the left pane so many columns, and the right one the rest. */
export function sideBySide(left: Pane, right: Pane, columns: number, { width, height }: Size): Block {
  return beside(filled(left, { width: columns, height }), filled(right, { width: width - columns - 1, height }));
}

export function filled(pane: Pane, size: Size): Block {
  return size.width > 0 && size.height > 0 ? fill(pane(size), size) : [];
}

function columnWidth(width: number): number {
  return clamp(Math.floor(width * COLUMN.share), COLUMN.least, COLUMN.most);
}
