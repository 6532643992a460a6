/**
 * Square and hex maps. A cell is a whole number, so states stay plain JSON and searches stay fast.
 * @packageDocumentation
 */

export { cellControls } from "./controls.ts";
export { type CellGrid, grid, type Tiling } from "./grid.ts";
export type { Reach } from "./reach.ts";
