import type { Point, Random } from "@turnlog/engine";
import type { ReadonlyState } from "./state.ts";
import { LINK_CHANCE } from "./tables.ts";

export type Board = Pick<ReadonlyState, "size" | "walls">;

const LINK = ".";
const WALL = "|";
const WALL_CODE = WALL.charCodeAt(0);

/** A4: row 0 is open, and so are all vertical links, so every cell can be reached. */
export function buildWalls(size: number, walls: "random" | "none", random: Random): string[] {
  const side = (y: number): string => (walls === "none" || y === 0 || random.float() < LINK_CHANCE ? LINK : WALL);
  return Array.from({ length: size }, (_, y) => Array.from({ length: size - 1 }, () => side(y)).join(""));
}

/** Whether a wall stands between (x, y) and the cell to its right. */
export function hasWall({ walls }: Board, x: number, y: number): boolean {
  return walls[y].charCodeAt(x) === WALL_CODE;
}

export function isOnBoard({ size }: Board, { x, y }: Point): boolean {
  return x >= 0 && y >= 0 && x < size && y < size;
}

export function sameCell(a: Point, b: Point): boolean {
  return a.x === b.x && a.y === b.y;
}

/** The distance if there were no walls, which the true one is never below. */
export function openDistance(a: Point, b: Point): number {
  return Math.abs(a.x - b.x) + Math.abs(a.y - b.y);
}

/** Whether two cells are at distance exactly 1. */
export function areLinked(board: Board, a: Point, b: Point): boolean {
  return openDistance(a, b) === 1 && (a.x === b.x || !hasWall(board, Math.min(a.x, b.x), a.y));
}

/** More than any distance or range. Not `Infinity`, which would turn the tables of distances into floats. */
const FAR = 2 ** 24;

/** A5: the fewest links between two cells. Beyond `limit`, it is only sure to be some greater number. */
export function distance(board: Board, from: Point, to: Point, limit: number = FAR): number {
  return rulerAt(board, from, limit)(to);
}

/** As `distance`, for several cells. Most need no search, and the rest share one. */
export function rulerAt(board: Board, from: Point, limit: number): (to: Point) => number {
  let distances: Distances | undefined;
  return (to) => {
    const open = openDistance(from, to);
    if (open > limit || needsNoDetour(board, from, to)) return open;
    distances ??= new Distances(board, from, limit);
    return distances.to(to.x, to.y);
  };
}

/** Walks towards `to`, crossing to the next column whenever no wall is in the way. */
function needsNoDetour(board: Board, from: Point, to: Point): boolean {
  const [west, east] = from.x < to.x ? [from, to] : [to, from];
  for (let { x, y } = west; x < east.x; ) {
    if (!hasWall(board, x, y)) x++;
    else if (y === east.y) return false;
    else y += y < east.y ? 1 : -1;
  }
  return true;
}

/**
 * The distances from one cell to all those within a limit, at a cost that does not grow with the map.
 * No wall crosses a column, so a shortest path never returns to one: each column follows from the one before it.
 */
export class Distances {
  readonly #left: number;
  readonly #right: number;
  readonly #from: Point;
  readonly #limit: number;
  readonly #size: number;
  readonly #top: number;
  readonly #height: number;
  readonly #columns: number[];

  constructor(board: Board, from: Point, limit: number = FAR) {
    this.#from = { x: from.x, y: from.y };
    this.#limit = limit;
    this.#size = board.size;
    this.#left = Math.max(0, from.x - limit);
    this.#right = Math.min(board.size - 1, from.x + limit);
    this.#top = this.#topOf(from.x);
    const bottom = this.#bottomOf(from.x);
    this.#height = bottom - this.#top + 1;
    this.#columns = new Array((this.#right - this.#left + 1) * this.#height);
    for (let y = this.#top; y <= bottom; y++) this.#columns[this.#index(from.x, y)] = Math.abs(y - from.y);
    for (let x = from.x + 1; x <= this.#right; x++) this.#fillColumn(board, x, x - 1);
    for (let x = from.x - 1; x >= this.#left; x--) this.#fillColumn(board, x, x + 1);
  }

  /** Exact up to the limit, and some greater number beyond it. */
  to(x: number, y: number): number {
    return this.#covers(x, y) ? this.#columns[this.#index(x, y)] : FAR;
  }

  /** Makes a cell count as out of reach. Paths through it are not affected. */
  exclude({ x, y }: Point): void {
    if (this.#covers(x, y)) this.#columns[this.#index(x, y)] = FAR;
  }

  /** Visits the cells within the limit, column by column. */
  forEachInReach(visit: (x: number, y: number) => void): void {
    const columns = this.#columns;
    const limit = this.#limit;
    for (let x = this.#left; x <= this.#right; x++) {
      const here = this.#index(x, 0);
      for (let y = this.#topOf(x), bottom = this.#bottomOf(x); y <= bottom; y++) {
        if (columns[here + y] <= limit) visit(x, y);
      }
    }
  }

  /** The first row of a column that would be within the limit if there were no walls. */
  #topOf(x: number): number {
    return Math.max(0, this.#from.y - this.#limit + Math.abs(x - this.#from.x));
  }

  /** The last such row. */
  #bottomOf(x: number): number {
    return Math.min(this.#size - 1, this.#from.y + this.#limit - Math.abs(x - this.#from.x));
  }

  #covers(x: number, y: number): boolean {
    return x >= this.#left && x <= this.#right && y >= this.#topOf(x) && y <= this.#bottomOf(x);
  }

  #index(x: number, y: number): number {
    return (x - this.#left) * this.#height + y - this.#top;
  }

  #fillColumn(board: Board, x: number, previousX: number): void {
    const top = this.#topOf(x);
    const bottom = this.#bottomOf(x);
    const columns = this.#columns;
    const here = this.#index(x, 0);
    const previous = this.#index(previousX, 0);
    const wallX = Math.min(x, previousX);
    let best = FAR;
    for (let y = top; y <= bottom; y++) {
      best = 1 + (hasWall(board, wallX, y) ? best : Math.min(best, columns[previous + y]));
      columns[here + y] = best;
    }
    for (let y = bottom - 1; y >= top; y--) {
      best = Math.min(best + 1, columns[here + y]);
      columns[here + y] = best;
    }
  }
}
