import type { Grid, Point, Terrain } from "@turnlog/engine";
import { columnLabel, rowLabel } from "@turnlog/presenter";
import { memo, type ReactNode, type SVGAttributes, useId } from "react";
import { CELL, squareAt, type Tiling, tilingOf } from "./geometry.ts";
import { useDrawing } from "./picture.tsx";
import { Lettering } from "./piece.tsx";

const ORIGIN = { x: 0, y: 0 };
const LABEL_PIXELS = 14;
const MOST_LABELS = 26;
const TILE_MARGIN = 3;

type Props = Pick<Grid, "width" | "height" | "surface" | "tiling" | "labels">;

/** What repeats over the board, and how many cells across that is. One pattern keeps a large map quick to draw. */
const PATTERNS: Readonly<Record<string, readonly [cells: number, drawing: ReactNode]>> = {
  tiles: [1, <rect key="" className="tile" {...squareAt(ORIGIN, TILE_MARGIN)} />],
  checkered: [
    2,
    <>
      <rect className="tile" width="200" height="200" />
      <path className="dark tile" d="M100 0h100v100H0v100h100z" />
    </>,
  ],
  lines: [1, <path key="" className="rule" d="M0 0h100v100H0z" />],
  rack: [1, <circle key="" className="hole" cx="50" cy="50" r="42" />],
  space: [
    5,
    <path key="" className="stars" d="M31 64h0M212 27h0M391 118h0M148 191h0M459 283h0M64 352h0M277 318h0M338 447h0" />,
  ],
};

/** The empty board. */
export const Surface = memo(function Surface(grid: Props): ReactNode {
  const { width, height, surface = "tiles" } = grid;
  const id = useId();
  const tiling = tilingOf(grid);
  const extent = tiling.extentOf(grid);
  const frame = <rect className="frame" x="-10" y="-10" width={extent.x + 20} height={extent.y + 20} rx="18" />;
  if (tiling.isHex) {
    const places = Array.from({ length: width * height }, (_, at) => ({ x: at % width, y: Math.floor(at / width) }));
    return (
      <>
        {frame}
        <path className="tile" d={places.map((place) => tiling.outlineOf(place, TILE_MARGIN)).join("")} />
      </>
    );
  }
  const [cells, drawing] = Object.hasOwn(PATTERNS, surface) ? PATTERNS[surface] : PATTERNS.tiles;
  return (
    <>
      <pattern id={id} width={cells * CELL} height={cells * CELL} patternUnits="userSpaceOnUse">
        {drawing}
      </pattern>
      {frame}
      <rect width={extent.x} height={extent.y} fill={`url(#${id})`} />
    </>
  );
});

interface TileProps extends SVGAttributes<SVGElement> {
  readonly tiling: Tiling;
  readonly place: Point;
  readonly margin: number;
}

/** The shape of one cell. A square is a `rect`, so that the style sheet can round it. */
export function Tile({ tiling, place, margin, ...attributes }: TileProps): ReactNode {
  if (tiling.isHex) return <path {...attributes} d={tiling.outlineOf(place, margin)} />;
  return <rect {...attributes} {...squareAt(place, margin)} />;
}

/** One veil over all that the viewer cannot see into. */
export function Fog({ tiling, places }: { tiling: Tiling; places: readonly Point[] }): ReactNode {
  return <path className="fog" d={places.map((place) => tiling.outlineOf(place, 0)).join("")} />;
}

/** The size of the coordinates' font. It grows as the cells shrink, as far as the numbers have room. */
export function labelSizeOf({ width, height }: Props, cellPixels: number): number {
  return Math.round(Math.max(16, Math.min((LABEL_PIXELS * CELL) / cellPixels, Math.max(8, width, height) * 3.4)));
}

export const Coordinates = memo(function Coordinates({ size, ...grid }: Props & { size: number }): ReactNode {
  const { width, height } = grid;
  const { centreOf } = tilingOf(grid);
  const edge = -(10 + size * 0.8);
  const every = Math.max(width, height) > MOST_LABELS ? 5 * Math.ceil(Math.max(width, height) / 100) : 1;
  const numbers = (count: number): number[] => Array.from({ length: Math.ceil(count / every) }, (_, at) => at * every);
  return (
    <g className="coordinates" fontSize={size}>
      {numbers(width).map((x) => (
        <text key={`x${x}`} x={centreOf({ x, y: 0 }).x} y={edge}>
          {columnLabel(grid, x)}
        </text>
      ))}
      {numbers(height).map((y) => (
        <text key={`y${y}`} x={edge} y={centreOf({ x: 0, y }).y}>
          {rowLabel(grid, y)}
        </text>
      ))}
    </g>
  );
});

export const Ground = memo(function Ground({ tiling, terrain }: { tiling: Tiling; terrain: Terrain }): ReactNode {
  const drawing = useDrawing(terrain.picture) ?? (terrain.text && <Lettering text={terrain.text} />);
  const { x, y } = tiling.centreOf(terrain);
  return (
    <g className="terrain" data-color={terrain.color}>
      {terrain.color && <Tile className="ground" tiling={tiling} place={terrain} margin={TILE_MARGIN} />}
      {drawing && <g transform={`translate(${x} ${y}) scale(.7)`}>{drawing}</g>}
    </g>
  );
});
