import type { Point } from "@turnlog/engine";
import { sameCell } from "./board.ts";
import type { Item, ItemKind, Preset, ReadonlyItem, ReadonlyState, ReadonlyUnit, Unit } from "./state.ts";
import { ITEMS, KINDS, PRESETS } from "./tables.ts";

export function standardItem(kind: ItemKind): Item {
  return { kind, ...ITEMS[kind] };
}

export function standardItems(preset: Preset): Item[] {
  return PRESETS[preset].items.map(standardItem);
}

/** A fresh unit, with the first item that it may equip in hand. */
export function createUnit(id: number, owner: number, preset: Preset, { x, y }: Point, items: Item[]): Unit {
  const { kind } = PRESETS[preset];
  const { hp, movement } = KINDS[kind];
  const usable = items.findIndex((item) => mayEquip({ kind }, item));
  const equipped = usable < 0 ? null : usable;
  return { id, owner, kind, x, y, hp, maxHp: hp, movement, alive: true, items, equipped, moved: false, acted: false };
}

export function mayEquip(unit: Pick<ReadonlyUnit, "kind">, item: ReadonlyItem): boolean {
  return KINDS[unit.kind].equips.includes(item.kind);
}

export function hasRoom(unit: ReadonlyUnit): boolean {
  return unit.items.length < KINDS[unit.kind].carries;
}

export function equippedItem(unit: ReadonlyUnit): ReadonlyItem | undefined {
  return unit.equipped === null ? undefined : unit.items[unit.equipped];
}

/** A player's units on the map. */
export function armyOf(state: ReadonlyState, player: number): ReadonlyUnit[] {
  return state.units.filter((unit) => unit.alive && unit.owner === player);
}

export function hasHero(army: readonly ReadonlyUnit[]): boolean {
  return army.some((unit) => unit.kind === "hero");
}

export function unitAt(state: Pick<ReadonlyState, "units">, cell: Point): ReadonlyUnit | undefined {
  return state.units.find((unit) => unit.alive && sameCell(unit, cell));
}

/** A6: the most units that an army may have, so that all fit on the map. */
export function unitLimit({ size, players }: Pick<ReadonlyState, "size" | "players">): number {
  return Math.floor((size * size) / players);
}
