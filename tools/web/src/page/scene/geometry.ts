import type { Grid, Point } from "@turnlog/engine";

/** The width of a cell, in the board's own units. */
export const CELL = 100;

/** From the middle of a hex to a corner. */
const HEX_RADIUS = CELL / Math.sqrt(3);
const HEX_ROW = 1.5 * HEX_RADIUS;
const SQUARE_ROUNDING = 10;

/** Where the cells of a board lie, and their shape. */
export interface Tiling {
  readonly isHex: boolean;
  /** The size of a whole board. */
  extentOf(grid: Pick<Grid, "width" | "height">): Point;
  centreOf(place: Point): Point;
  /** The place that holds a point, which may be off the board. */
  placeAt(point: Point): Point;
  /** The SVG path around a cell, less a margin. */
  outlineOf(place: Point, margin: number): string;
}

const SQUARES: Tiling = {
  isHex: false,
  extentOf: ({ width, height }) => ({ x: width * CELL, y: height * CELL }),
  centreOf: ({ x, y }) => ({ x: (x + 0.5) * CELL, y: (y + 0.5) * CELL }),
  placeAt: ({ x, y }) => ({ x: Math.floor(x / CELL), y: Math.floor(y / CELL) }),
  outlineOf: ({ x, y }, margin) => {
    const side = CELL - 2 * margin;
    return `M${x * CELL + margin} ${y * CELL + margin}h${side}v${side}h${-side}z`;
  },
};

const HEXES: Tiling = {
  isHex: true,
  extentOf: ({ width, height }) => ({
    x: (height > 1 ? width + 0.5 : width) * CELL,
    y: (height - 1) * HEX_ROW + 2 * HEX_RADIUS,
  }),
  centreOf: ({ x, y }) => ({ x: (x + (y & 1 ? 1 : 0.5)) * CELL, y: y * HEX_ROW + HEX_RADIUS }),
  placeAt(point) {
    // A hex holds the points that are nearer to its middle than to any other's.
    const above = Math.floor((point.y - HEX_RADIUS) / HEX_ROW);
    const [upper, lower] = [above, above + 1].map((y) => ({ x: Math.floor(point.x / CELL - (y & 1) / 2), y }));
    const distanceTo = ({ x, y }: Point): number => Math.hypot(x - point.x, y - point.y);
    return distanceTo(HEXES.centreOf(upper)) <= distanceTo(HEXES.centreOf(lower)) ? upper : lower;
  },
  outlineOf(place, margin) {
    const { x, y } = HEXES.centreOf(place);
    const half = CELL / 2 - margin;
    const rise = half / Math.sqrt(3);
    const [top, slope, side] = [y - 2 * rise, rise, 2 * rise].map((length) => length.toFixed(1));
    return `M${x} ${top}l${half} ${slope}v${side}l-${half} ${slope}l-${half} -${slope}v-${side}z`;
  },
};

export function tilingOf({ tiling }: Pick<Grid, "tiling">): Tiling {
  return tiling === "hex" ? HEXES : SQUARES;
}

/** The attributes of a rounded rectangle that fills a square cell, but for a margin. */
export function squareAt({ x, y }: Point, margin: number): Record<"x" | "y" | "width" | "height" | "rx", number> {
  const side = CELL - 2 * margin;
  return { x: x * CELL + margin, y: y * CELL + margin, width: side, height: side, rx: SQUARE_ROUNDING };
}

export function placeOf({ x, y }: Point): string {
  return `(${x}, ${y})`;
}

export function isInside({ width, height }: Pick<Grid, "width" | "height">, { x, y }: Point): boolean {
  return x >= 0 && x < width && y >= 0 && y < height;
}

/** Of the things on the board, the last on each place. */
export function topmost<Thing extends Point>(grid: Grid, things: readonly Thing[] = []): Thing[] {
  return [...new Map(things.filter((thing) => isInside(grid, thing)).map((thing) => [placeOf(thing), thing])).values()];
}

/** What stands on a place, in words. */
export function nameAt(grid: Grid, place: Point): string | undefined {
  const isHere = ({ x, y }: Point): boolean => x === place.x && y === place.y;
  const cell = grid.cells.findLast(isHere);
  const health = cell?.health ? ` (${cell.health.value} of ${cell.health.max})` : "";
  const name = cell?.name ? `${cell.name}${health}` : grid.terrain?.findLast(isHere)?.name;
  if (!grid.fog?.some(isHere)) return name;
  return name ? `${name} (out of sight)` : "Out of sight";
}
