import type { Grid } from "@turnlog/engine";
import type { Size } from "../widgets/pane.tsx";

/** How far apart a grid's cells stand. */
export interface Scale {
  /** The columns between two cells. One is shared by their marks; two hold a mark each; a third holds a wall. */
  readonly gap: 1 | 2 | 3;
  /** Whether a spare row, which can hold walls, lies between two rows of cells. */
  readonly tall: boolean;
}

const BORDERS = 2;
const OUTER_MARKS = 2;

/** The scales at which a grid can be drawn, the largest first. */
export function scalesOf({ walls }: Grid): Scale[] {
  const roomy: Scale = { gap: 3, tall: true };
  if (walls?.some(({ side }) => side === "bottom")) return [roomy];
  if (walls) return [roomy, { gap: 3, tall: false }];
  return [roomy, { gap: 2, tall: false }, { gap: 1, tall: false }];
}

export function cellWidthOf(grid: Grid): number {
  return Math.max(1, grid.cellWidth ?? 1);
}

/** The columns that the rows' numbers take. The columns' numbers stand in the border. */
export function labelWidthOf(grid: Grid): number {
  return grid.labels ? String(grid.height - 1).length : 0;
}

/** The room that a whole grid takes. */
export function gridSize(grid: Grid, { gap, tall }: Scale): Size {
  return {
    width: labelWidthOf(grid) + BORDERS + OUTER_MARKS + grid.width * (cellWidthOf(grid) + gap) - gap,
    height: BORDERS + (tall ? 2 * grid.height - 1 : grid.height),
  };
}

/** How many columns and rows of cells fit in some room. */
export function cellsWithin(grid: Grid, scale: Scale, room: Size): Size {
  const whole = gridSize(grid, scale);
  const tooWide = Math.ceil(Math.max(0, whole.width - room.width) / (cellWidthOf(grid) + scale.gap));
  const tooTall = Math.ceil(Math.max(0, whole.height - room.height) / (scale.tall ? 2 : 1));
  return { width: Math.max(1, grid.width - tooWide), height: Math.max(1, grid.height - tooTall) };
}
