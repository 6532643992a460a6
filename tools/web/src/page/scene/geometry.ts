import type { Grid, Point } from "@turnlog/engine";

/** The side of a cell, in the board's own units. */
export const CELL = 100;

export function centreOf({ x, y }: Point): Point {
  return { x: (x + 0.5) * CELL, y: (y + 0.5) * CELL };
}

/** The attributes of a rectangle that fills a cell, but for a margin. */
export function squareAt({ x, y }: Point, margin = 3): Record<"x" | "y" | "width" | "height" | "rx", number> {
  const side = CELL - 2 * margin;
  return { x: x * CELL + margin, y: y * CELL + margin, width: side, height: side, rx: 10 };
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
  const health = cell?.health ? `, ${cell.health.value} of ${cell.health.max}` : "";
  return cell?.name ? `${cell.name}${health}` : grid.terrain?.findLast(isHere)?.name;
}
