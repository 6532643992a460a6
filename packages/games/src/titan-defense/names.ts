import type { Point, SeatStyle } from "@turnlog/engine";
import { pieceAt } from "./pieces.ts";
import type { ReadonlyState, Titan } from "./state.ts";

export const SEATS: readonly Required<SeatStyle>[] = [{ name: "Defender", color: "blue" }];

export const TITAN_NAMES: Record<Titan["kind"], string> = {
  normal: "titan",
  armoured: "armoured titan",
  regenerating: "regenerating titan",
  brute: "brute",
  boss: "boss",
};

export function cellName({ x, y }: Point): string {
  return `(${x}, ${y})`;
}

export function towerName({ towers }: ReadonlyState, site: Point): string {
  const tower = pieceAt(towers, site);
  return `${tower ? `${tower.kind} tower` : "tower"} at ${cellName(site)}`;
}

export function titanName({ titans }: ReadonlyState, cell: Point): string {
  return `${TITAN_NAMES[pieceAt(titans, cell)?.kind ?? "normal"]} at ${cellName(cell)}`;
}
