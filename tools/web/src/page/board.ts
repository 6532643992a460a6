import type { Cell, Grid, Point, Wall } from "turnlog";
import { svg } from "./dom.ts";
import { classesOf } from "./line.ts";

// Lengths in the board's own units.
const CELL = 100;
const GAP = 4;
const CORNER = 14;
const PADDING = 14;
const LABEL_ROOM = 50;
const LABEL_FONT = 30;
const LARGEST_FONT = 66;
/** A font of this size, over the number of characters, fills a cell. */
const FONT_ACROSS = 104;

const LARGEST_CELL_PIXELS = 110;

export function drawBoard(grid: Grid): SVGElement {
  const [width, height] = [grid.width * CELL, grid.height * CELL];
  const margin = PADDING + (grid.labels ? LABEL_ROOM : 0);
  const frame = { x: -margin, y: -margin, width: width + margin + PADDING, height: height + margin + PADDING };
  const font = Math.min(LARGEST_FONT, FONT_ACROSS / (grid.cellWidth ?? 1));
  const viewBox = [frame.x - GAP, frame.y - GAP, frame.width + 2 * GAP, frame.height + 2 * GAP].join(" ");
  const board = svg("svg", { class: "board", role: "img", "aria-label": "The board", viewBox, "font-size": font }, [
    // One pattern for all the empty cells keeps a large map as quick to draw as a small one.
    svg("pattern", { id: "tiles", width: CELL, height: CELL, patternUnits: "userSpaceOnUse" }, [
      square({ x: 0, y: 0 }, "tile"),
      centred({ x: 0, y: 0 }, grid.empty ?? "", "empty"),
    ]),
    svg("rect", { class: "frame", rx: CORNER + PADDING, ...frame }),
    svg("rect", { width, height, fill: "url(#tiles)" }),
    ...(grid.labels ? [drawLabels(grid)] : []),
    ...topmost(grid, grid.cells).map(drawCell),
    ...topmost(grid, grid.marks ?? []).map((mark) => square(mark, `mark ${mark.kind}`)),
    ...(grid.walls ?? []).map(drawWall),
  ]);
  board.style.maxWidth = `${(frame.width / CELL) * LARGEST_CELL_PIXELS}px`;
  return board;
}

/** Of the things on the board, the last on each place. */
function topmost<Thing extends Point>({ width, height }: Grid, things: readonly Thing[]): Thing[] {
  const inside = things.filter(({ x, y }) => x >= 0 && x < width && y >= 0 && y < height);
  return [...new Map(inside.map((thing) => [`${thing.x},${thing.y}`, thing])).values()];
}

function drawCell(cell: Cell): SVGElement {
  return svg("g", {}, [
    svg("title", {}, [`(${cell.x}, ${cell.y})`]),
    square(cell, "tile"),
    svg("g", { class: classesOf(cell) }, [...(cell.bold ? [square(cell, "token")] : []), centred(cell, cell.text, "")]),
  ]);
}

function drawWall({ x, y, side }: Wall): SVGElement {
  const [x1, y1] = side === "right" ? [x + 1, y] : [x, y + 1];
  return svg("line", { class: "wall", x1: x1 * CELL, y1: y1 * CELL, x2: (x + 1) * CELL, y2: (y + 1) * CELL });
}

function drawLabels({ width, height }: Grid): SVGElement {
  const edge = -(LABEL_ROOM + PADDING) / 2;
  const middle = (index: number): number => (index + 0.5) * CELL;
  return svg("g", { class: "label", "font-size": LABEL_FONT }, [
    ...Array.from({ length: width }, (_, x) => svg("text", { x: middle(x), y: edge }, [String(x)])),
    ...Array.from({ length: height }, (_, y) => svg("text", { x: edge, y: middle(y) }, [String(y)])),
  ]);
}

function square({ x, y }: Point, classes: string): SVGElement {
  const side = CELL - 2 * GAP;
  return svg("rect", { class: classes, x: x * CELL + GAP, y: y * CELL + GAP, width: side, height: side, rx: CORNER });
}

function centred({ x, y }: Point, text: string, classes: string): SVGElement {
  return svg("text", { class: classes, x: (x + 0.5) * CELL, y: (y + 0.5) * CELL }, [text.trim()]);
}
