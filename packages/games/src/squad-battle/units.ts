import type { Point, SeatStyle } from "@turnlog/engine";
import type { ReadonlyState, ReadonlyUnit } from "./state.ts";
import { BLUE, BOARD_SIZE, CLASSES } from "./tables.ts";

export function dueUnit(state: ReadonlyState): ReadonlyUnit {
  return state.units[state.due];
}

export function isAlive(unit: ReadonlyUnit): boolean {
  return unit.health > 0;
}

export function canAttack(unit: ReadonlyUnit): boolean {
  const { role } = CLASSES[unit.class];
  return role === "shooter" || role === "infantry";
}

export function living(state: ReadonlyState, side: number): ReadonlyUnit[] {
  return state.units.filter((unit) => unit.side === side && isAlive(unit));
}

export function enemiesOf(state: ReadonlyState, unit: ReadonlyUnit): ReadonlyUnit[] {
  return living(state, 1 - unit.side);
}

export function distanceSquared(from: Point, to: Point): number {
  const dx = from.x - to.x;
  const dy = from.y - to.y;
  return dx * dx + dy * dy;
}

/** S7: shooters and mages choose only among units within their reach. */
export function reaches(state: ReadonlyState, unit: ReadonlyUnit, other: ReadonlyUnit): boolean {
  const { reach } = CLASSES[unit.class];
  return reach === undefined || state.rules.variant === "classic" || distanceSquared(unit, other) <= reach * reach;
}

/** S6: corpses block nothing. */
export function isFree(state: ReadonlyState, { x, y }: Point): boolean {
  const onBoard = x >= 0 && x < BOARD_SIZE && y >= 0 && y < BOARD_SIZE;
  return onBoard && !state.units.some((unit) => unit.x === x && unit.y === y && isAlive(unit));
}

/** The item that measures least, and less than infinity. The first wins a tie, which among a side's units is the lowest slot. */
export function least<Item>(items: readonly Item[], measure: (item: Item) => number): Item | undefined {
  let best: Item | undefined;
  let smallest = Number.POSITIVE_INFINITY;
  for (const item of items) {
    const size = measure(item);
    if (size < smallest) {
      best = item;
      smallest = size;
    }
  }
  return best;
}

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
