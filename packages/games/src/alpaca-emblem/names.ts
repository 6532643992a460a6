import type { Point, SeatStyle } from "@turnlog/engine";
import type { Preset, ReadonlyItem, ReadonlyState, ReadonlyUnit, UnitKind } from "./state.ts";
import { BOOKS, PRESETS } from "./tables.ts";

export const SEATS: readonly Required<SeatStyle>[] = [
  { name: "Blue", color: "blue" },
  { name: "Red", color: "red" },
  { name: "Green", color: "green" },
  { name: "Yellow", color: "yellow" },
  { name: "Magenta", color: "magenta" },
  { name: "Cyan", color: "cyan" },
  { name: "Orange", color: "orange" },
  { name: "White", color: "white" },
];

export const KIND_NAMES: Record<UnitKind, string> = {
  alpaca: "Alpaca",
  archer: "Archer",
  cleric: "Cleric",
  fighter: "Fighter",
  hero: "Hero",
  swordMaster: "Swordmaster",
  sorcerer: "Sorcerer",
};

/** "Archer", with its id if its player has had several. */
export function unitName(state: ReadonlyState, unit: ReadonlyUnit): string {
  const hasTwin = state.units.some((other) => other !== unit && other.owner === unit.owner && other.kind === unit.kind);
  return hasTwin ? `${KIND_NAMES[unit.kind]} #${unit.id}` : KIND_NAMES[unit.kind];
}

/** "Blue Archer" */
export function fullName(state: ReadonlyState, unit: ReadonlyUnit): string {
  return `${SEATS[unit.owner].name} ${unitName(state, unit)}`;
}

/** "Archer", "Sorcerer (light)" */
export function presetName(preset: Preset): string {
  const { kind, items } = PRESETS[preset];
  return kind === "sorcerer" ? `${KIND_NAMES[kind]} (${items[0]})` : KIND_NAMES[kind];
}

/** "bow", "light book" */
export function itemName({ kind }: Pick<ReadonlyItem, "kind">): string {
  return BOOKS.includes(kind) ? `${kind} book` : kind;
}

export function cellName({ x, y }: Point): string {
  return `(${x}, ${y})`;
}

/** Scenarios can give HP such as 0.1, whose differences would otherwise print with a tail of float noise. */
export function hpText(hp: number): string {
  return String(Number(hp.toPrecision(10)));
}
