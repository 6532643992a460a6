import { DefinitionError, type Grid, type Point, z } from "@turnlog/engine";
import { type Reach, reachFrom } from "./reach.ts";

/** Squares with 4 or 8 neighbours, or pointy-topped hexes whose odd rows are shifted right. */
export type Tiling = "square4" | "square8" | "hex";

/** A map's geometry. It holds no terrain and no pieces. A cell is `row * width + column`. */
export interface CellGrid {
  /** Every cell, row by row. */
  readonly cells: readonly number[];
  /** The schema of a cell. */
  readonly Cell: z.ZodInt;
  /** `undefined` off the map. */
  cell(column: number, row: number): number | undefined;
  column(cell: number): number;
  row(cell: number): number;
  /** Such as "c4" for the third column and the fourth row. */
  name(cell: number): string;
  /** In ascending order. */
  neighbours(cell: number): readonly number[];
  /** In steps, on an empty map. */
  distance(from: number, to: number): number;
  /** The cells strictly between two, in order. Where the line runs exactly between two cells, `side` picks one. */
  line(from: number, to: number, side?: 1 | -1): readonly number[];
  /** Whether nothing blocks the line, on one of its two sides. It is the same in both directions. */
  isClear(from: number, to: number, blocks: (cell: number) => boolean): boolean;
  /** The cells that can be reached for `budget`. A step's `cost` is a whole number from 0, or `Infinity`. */
  reach(start: number, budget: number, cost: (to: number, from: number) => number): Reach;
  /** To spread into a scene's `grid`, whose labels then agree with `name`. */
  readonly size: Required<Pick<Grid, "width" | "height" | "tiling" | "labels">>;
  /** Where a scene draws a cell. */
  point(cell: number): Point;
  /** The cell at a point of a scene, such as the cursor. */
  cellAt(point: Point): number;
}

const TILINGS: readonly Tiling[] = ["square4", "square8", "hex"];
const MAX_CELLS = 1_000_000;

/** Makes a map's geometry. Its functions can be taken out of it: `const { distance } = grid("hex", 9, 7)`. */
export function grid(tiling: Tiling, width: number, height: number): CellGrid {
  if (!TILINGS.includes(tiling) || ![width, height].every((length) => Number.isInteger(length) && length > 0)) {
    throw new DefinitionError('Write grid("square4" | "square8" | "hex", width, height), with whole sizes from 1.');
  }
  if (width * height > MAX_CELLS) throw new DefinitionError("A grid has at most 1,000,000 cells.");
  const isHex = tiling === "hex";
  const cells = Array.from({ length: width * height }, (_, index) => index);

  function onMap(cell: number): number {
    if (typeof cell === "number" && cells[cell] === cell) return cell;
    throw new RangeError(`${JSON.stringify(cell)} is not a cell. This map's are the numbers 0 to ${cells.length - 1}.`);
  }
  const column = (cell: number): number => onMap(cell) % width;
  const row = (cell: number): number => Math.floor(onMap(cell) / width);
  const cellOf = (x: number, y: number): number | undefined =>
    x >= 0 && x < width && y >= 0 && y < height ? cells[y * width + x] : undefined;

  // Axial coordinates, in which a straight line is straight on hexes too. On squares they are the column and the row.
  const shift = (r: number): number => (isHex ? r >> 1 : 0);
  const rs = Int32Array.from(cells, row);
  const qs = Int32Array.from(cells, (cell) => column(cell) - shift(rs[cell]));

  function distance(from: number, to: number): number {
    const q = qs[onMap(to)] - qs[onMap(from)];
    const r = rs[to] - rs[from];
    if (tiling === "square4") return Math.abs(q) + Math.abs(r);
    return Math.max(Math.abs(q), Math.abs(r), isHex ? Math.abs(q + r) : 0);
  }

  const around: (readonly number[] | undefined)[] = cells.map(() => undefined);
  function neighbours(cell: number): readonly number[] {
    around[onMap(cell)] ??= [-1, 0, 1]
      .flatMap((y) => [-1, 0, 1].flatMap((x) => cellOf(column(cell) + x, row(cell) + y) ?? []))
      .filter((other) => distance(cell, other) === 1);
    return around[cell] ?? [];
  }

  function line(from: number, to: number, side: 1 | -1 = 1): number[] {
    const q = qs[onMap(to)] - qs[onMap(from)];
    const r = rs[to] - rs[from];
    const steps = Math.max(Math.abs(q), Math.abs(r), isHex ? Math.abs(q + r) : 0);
    // One coordinate changes by 1 at each step, so only one other needs rounding. On hexes the first may be q + r.
    const isAlongSum = isHex && steps === Math.abs(q + r);
    const cellAfter = (step: number, towards: number): number | undefined => {
      const y = rs[from] + round((r * step) / steps, towards);
      const across = isAlongSum ? ((q + r) * step) / steps - (y - rs[from]) : round((q * step) / steps, towards);
      return cellOf(qs[from] + across + shift(y), y);
    };
    const between: number[] = [];
    // Along the ragged edge of a hex map, one side may be off the map. Sight must not slip past a wall there.
    for (let step = 1; step < steps; step++) between.push(cellAfter(step, side) ?? cellAfter(step, -side) ?? from);
    return between;
  }

  return {
    cells,
    Cell: z
      .int()
      .min(0)
      .max(cells.length - 1),
    cell: cellOf,
    column,
    row,
    name: (cell) => `${letters(column(cell))}${row(cell) + 1}`,
    neighbours,
    distance,
    line,
    isClear(from, to, blocks) {
      const isFree = (side: 1 | -1): boolean => !line(from, to, side).some((cell) => blocks(cell));
      return isFree(1) || isFree(-1);
    },
    reach: (start, budget, cost) => reachFrom(neighbours, onMap(start), budget, cost),
    size: { width, height, tiling: isHex ? "hex" : "square", labels: "letters" },
    point: (cell) => ({ x: column(cell), y: row(cell) }),
    cellAt: ({ x, y }) => y * width + x,
  };
}

/** The nearest whole number. A half goes up if `towards` is 1, and down if it is -1. */
function round(value: number, towards: number): number {
  return towards * Math.round(towards * value);
}

/** "a" to "z", and then "aa", as in a spreadsheet. */
function letters(column: number): string {
  return (column >= 26 ? letters(Math.floor(column / 26) - 1) : "") + String.fromCharCode(97 + (column % 26));
}
