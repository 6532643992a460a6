import type { SeatStyle } from "@turnlog/engine";
import type { ReadonlyUnit } from "./state.ts";
import { BLUE } from "./tables.ts";

export const SEATS: readonly Required<SeatStyle>[] = [
  { name: "Blue", color: "blue" },
  { name: "Green", color: "green" },
];

/** How the field shows a unit: its class's initial, a capital for Blue, and its slot. */
export function badgeOf(unit: ReadonlyUnit): string {
  return `${unit.side === BLUE ? unit.class[0].toUpperCase() : unit.class[0]}${unit.slot}`;
}

export function unitName(unit: ReadonlyUnit): string {
  return `${unit.name} (${badgeOf(unit)})`;
}
