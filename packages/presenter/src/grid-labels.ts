import type { Grid, Point } from "@turnlog/engine";

const ALPHABET = "abcdefghijklmnopqrstuvwxyz";

type Labelled = Pick<Grid, "labels">;

/** What stands over a column. After "z" comes "aa", as in a spreadsheet. */
export function columnLabel(grid: Labelled, x: number): string {
  if (grid.labels !== "letters") return String(x);
  const rounds = Math.floor(x / ALPHABET.length);
  return (rounds > 0 ? columnLabel(grid, rounds - 1) : "") + ALPHABET[x % ALPHABET.length];
}

export function rowLabel({ labels }: Labelled, y: number): string {
  return String(labels === "letters" ? y + 1 : y);
}

/** A place as the grid's labels name it: "c4", or "(2, 3)". */
export function placeLabel(grid: Labelled, { x, y }: Point): string {
  return grid.labels === "letters" ? columnLabel(grid, x) + rowLabel(grid, y) : `(${x}, ${y})`;
}
