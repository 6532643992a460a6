import type { Grid } from "@turnlog/engine";
import { rowLabel } from "@turnlog/presenter";
import type { Size } from "../widgets/pane.tsx";

/** How far apart a grid's cells stand. */
export interface Scale {
  /** The columns that a cell's text takes. */
  readonly face: number;
  /** The columns between two cells. One is shared by their marks; two hold a mark each; a third holds a wall, or a hex's side. */
  readonly gap: 1 | 2 | 3;
  /** Whether a spare row, which can hold walls or the slopes of hexes, lies between two rows of cells. */
  readonly tall: boolean;
}

const BORDERS = 2;
const OUTER_MARKS = 2;

/** The scales at which a grid can be drawn, the largest first. */
export function scalesOf({ tiling, walls, cellWidth = 1 }: Grid): Scale[] {
  const face = Math.max(1, cellWidth);
  const flat = (...gaps: Scale["gap"][]): Scale[] => gaps.map((gap) => ({ face, gap, tall: false }));
  // Every other row of hexes is shifted by half a cell, so a cell and its gap must take an even number of columns.
  if (tiling === "hex") return [{ face: face | 1, gap: 3, tall: true }, ...(face % 2 === 0 ? flat(2) : flat(3, 1))];
  const roomy: Scale = { face, gap: 3, tall: true };
  if (walls?.some(({ side }) => side === "bottom")) return [roomy];
  return [roomy, ...(walls ? flat(3) : flat(2, 1))];
}

/** Whether each cell has a line drawn around it. */
export function isOutlined({ tiling }: Grid, { tall }: Scale): boolean {
  return tiling === "hex" && tall;
}

/** The columns by which the odd rows are shifted. */
export function shiftOf({ tiling }: Grid, { face, gap }: Scale): number {
  return tiling === "hex" ? (face + gap) / 2 : 0;
}

/** The columns that the rows' labels take. The columns' labels stand in the border. */
export function labelWidthOf(grid: Grid): number {
  return grid.labels ? rowLabel(grid, grid.height - 1).length : 0;
}

/** The room that a whole grid takes. */
export function gridSize(grid: Grid, scale: Scale): Size {
  const { face, gap, tall } = scale;
  const edges = isOutlined(grid, scale) ? 2 * BORDERS : BORDERS;
  return {
    width: labelWidthOf(grid) + edges + OUTER_MARKS + shiftOf(grid, scale) + grid.width * (face + gap) - gap,
    height: edges + (tall ? 2 * grid.height - 1 : grid.height),
  };
}

/** How many columns and rows of cells fit in some room. */
export function cellsWithin(grid: Grid, scale: Scale, room: Size): Size {
  const whole = gridSize(grid, scale);
  const tooWide = Math.ceil(Math.max(0, whole.width - room.width) / (scale.face + scale.gap));
  const tooTall = Math.ceil(Math.max(0, whole.height - room.height) / (scale.tall ? 2 : 1));
  return { width: Math.max(1, grid.width - tooWide), height: Math.max(1, grid.height - tooTall) };
}
