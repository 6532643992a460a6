import { clamp } from "@turnlog/presenter";
import { BOLD, clip, DIM, fit, gap, type Look, type Row, type Run, run, split, widthOf } from "./row.ts";

/** Rows, one under another. */
export type Block = readonly Row[];

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** Something that draws itself in the room that it is given. */
export type Pane = (size: Size) => Block;

export function blockWidth(block: Block): number {
  return block.reduce((widest, row) => Math.max(widest, widthOf(row)), 0);
}

/** A block of exactly this size. */
export function fill(block: Block, { width, height }: Size): Block {
  return Array.from({ length: Math.max(0, height) }, (_, y) => fit(block[y] ?? [], width));
}

/** Blocks side by side, one column apart. Those without width are left out. */
export function beside(...blocks: readonly Block[]): Block {
  const columns = blocks.map((block) => ({ block, width: blockWidth(block) })).filter(({ width }) => width > 0);
  const height = Math.max(0, ...blocks.map((block) => block.length));
  return Array.from({ length: height }, (_, y) => {
    const row: Run[] = [];
    for (const { block, width } of columns) row.push(gap(1), ...fit(block[y] ?? [], width));
    return row.slice(1);
  });
}

/** A rule that carries a title: `─ Log ─────`. */
export function heading(title: string, width: number, look: Look = {}): Row {
  const start = clip([run("─ ", DIM), run(title, { ...BOLD, ...look }), gap(1)], width);
  return [...start, run("─".repeat(Math.max(0, width - widthOf(start))), DIM)];
}

/** Draws a titled box over the middle of a block. */
export function overlay(under: Block, title: string, content: Block): Block {
  const frame = "│  │".length;
  const width = Math.max(0, Math.min(Math.max(blockWidth(content), title.length + 2), blockWidth(under) - frame));
  const box: Block = [
    [run("╭", DIM), ...heading(title, width + 2), run("╮", DIM)],
    ...content.slice(0, under.length - 2).map((row) => [run("│ ", DIM), ...fit(row, width), run(" │", DIM)]),
    [run(`╰${"─".repeat(width + 2)}╯`, DIM)],
  ];
  const top = Math.floor((under.length - box.length) / 2);
  const left = Math.floor((blockWidth(under) - width - frame) / 2);
  return under.map((row, y) => {
    if (!box[y - top]) return row;
    const right = split(row, left + width + frame)[1];
    const slack = widthOf(row) - left - width - frame;
    // A wide character that the box would halve is dropped.
    const rest = widthOf(right) > slack ? [gap(1), ...split(right, 2)[1]] : right;
    return [...fit(split(row, left)[0], left), ...box[y - top], ...rest];
  });
}

/** The first of `count` items to show in `room` rows, moved from `first` only as far as keeps `chosen` in sight. */
export function scrollTo(first: number, chosen: number, room: number, count: number, margin = 0): number {
  const edge = Math.min(margin, Math.floor((room - 1) / 2));
  return clamp(clamp(first, chosen + edge - room + 1, chosen - edge), 0, Math.max(0, count - room));
}

/** A frame whose middle takes the rows that its top and bottom leave. */
export function between(top: Block, middle: Pane, bottom: Block, size: Size): Block {
  const room = { width: size.width, height: size.height - top.length - bottom.length };
  const rows = [
    ...top,
    ...(room.height > 0 ? fill(middle(room), room) : []),
    ...bottom.slice(Math.max(0, -room.height)),
  ];
  return fill(rows, size);
}
