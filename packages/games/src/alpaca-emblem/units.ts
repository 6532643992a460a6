import type { Point } from "turnlog";
import { samePlace } from "./map.ts";
import type { Item, ItemKind, ItemView, Preset, StateView, Unit, UnitView } from "./state.ts";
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

export function mayEquip(unit: Pick<UnitView, "kind">, item: ItemView): boolean {
  return KINDS[unit.kind].equips.includes(item.kind);
}

export function hasRoom(unit: UnitView): boolean {
  return unit.items.length < KINDS[unit.kind].carries;
}

export function equippedItem(unit: UnitView): ItemView | undefined {
  return unit.equipped === null ? undefined : unit.items[unit.equipped];
}

/** A player's units on the map. */
export function armyOf(state: StateView, player: number): UnitView[] {
  return state.units.filter((unit) => unit.alive && unit.owner === player);
}

export function hasHero(army: readonly UnitView[]): boolean {
  return army.some((unit) => unit.kind === "hero");
}

export function unitAt(state: Pick<StateView, "units">, cell: Point): UnitView | undefined {
  return state.units.find((unit) => unit.alive && samePlace(unit, cell));
}

/** A6 */
export function unitLimit({ size, players }: Pick<StateView, "size" | "players">): number {
  return Math.floor((size * size) / players);
}
