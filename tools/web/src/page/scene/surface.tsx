import type { Grid, Terrain } from "@turnlog/engine";
import { memo, type ReactNode, useId } from "react";
import { CELL, centreOf, squareAt } from "./geometry.ts";
import { useDrawing } from "./picture.tsx";

const ORIGIN = { x: 0, y: 0 };
const LABEL_PIXELS = 14;
const MOST_LABELS = 26;

type Props = Pick<Grid, "width" | "height" | "surface">;

/** What repeats over the board, and how many cells across that is. One pattern keeps a large map quick to draw. */
const PATTERNS: Readonly<Record<string, readonly [cells: number, drawing: ReactNode]>> = {
  tiles: [1, <rect key="" className="tile" {...squareAt(ORIGIN)} />],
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
export const Surface = memo(function Surface({ width, height, surface = "tiles" }: Props): ReactNode {
  const id = useId();
  const [cells, drawing] = Object.hasOwn(PATTERNS, surface) ? PATTERNS[surface] : PATTERNS.tiles;
  return (
    <>
      <pattern id={id} width={cells * CELL} height={cells * CELL} patternUnits="userSpaceOnUse">
        {drawing}
      </pattern>
      <rect className="frame" x="-10" y="-10" width={width * CELL + 20} height={height * CELL + 20} rx="18" />
      <rect width={width * CELL} height={height * CELL} fill={`url(#${id})`} />
    </>
  );
});

/** The size of the coordinates' font. It grows as the cells shrink, as far as the numbers have room. */
export function labelSizeOf({ width, height }: Props, cellPixels: number): number {
  return Math.round(Math.max(16, Math.min((LABEL_PIXELS * CELL) / cellPixels, Math.max(8, width, height) * 3.4)));
}

export const Coordinates = memo(function Coordinates({ width, height, size }: Props & { size: number }): ReactNode {
  const edge = -(10 + size * 0.8);
  const every = Math.max(width, height) > MOST_LABELS ? 5 * Math.ceil(Math.max(width, height) / 100) : 1;
  const numbers = (count: number): number[] => Array.from({ length: Math.ceil(count / every) }, (_, at) => at * every);
  return (
    <g className="coordinates" fontSize={size}>
      {numbers(width).map((x) => (
        <text key={`x${x}`} x={(x + 0.5) * CELL} y={edge}>
          {x}
        </text>
      ))}
      {numbers(height).map((y) => (
        <text key={`y${y}`} x={edge} y={(y + 0.5) * CELL}>
          {y}
        </text>
      ))}
    </g>
  );
});

export const Ground = memo(function Ground({ terrain }: { terrain: Terrain }): ReactNode {
  const drawing = useDrawing(terrain.picture);
  const { x, y } = centreOf(terrain);
  return (
    <g className="terrain" data-color={terrain.color}>
      {terrain.color && <rect {...squareAt(terrain)} />}
      {drawing && <g transform={`translate(${x} ${y}) scale(.7)`}>{drawing}</g>}
    </g>
  );
});
