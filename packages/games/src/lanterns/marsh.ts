import { grid } from "@turnlog/grid";

/** `#` is a crag, `"` reeds and `*` a shrine. The south half mirrors the north. */
const NORTH = [".........", '."..#..".', '...".."..', '#."..#...'];
const GROUND = [...NORTH, ".*..*..*.", ...NORTH.toReversed()].join("");

export const marsh = grid("hex", 9, 9);
export const { Cell } = marsh;

export const isCrag = (cell: number): boolean => GROUND[cell] === "#";
export const isReeds = (cell: number): boolean => GROUND[cell] === '"';
export const isShrine = (cell: number): boolean => GROUND[cell] === "*";

export const SHRINES = marsh.cells.filter(isShrine);

/** The two rows on which a side starts. */
export function homeOf(side: number): number[] {
  return marsh.cells.filter((cell) => !isCrag(cell) && Math.abs(marsh.row(cell) - 8 * (1 - side)) <= 1);
}

const FARTHEST_SIGHT = 3;

/** By the watcher's cell and then the watched one, the sight that it takes. The ground never changes. */
export const SIGHT_NEEDED: readonly (readonly number[])[] = marsh.cells.map((from) =>
  marsh.cells.map((to) => {
    const distance = marsh.distance(from, to);
    if (distance <= 1) return distance;
    return distance <= FARTHEST_SIGHT && !isReeds(to) && marsh.isClear(from, to, isCrag) ? distance : Infinity;
  }),
);
