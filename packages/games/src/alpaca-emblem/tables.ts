import type { Item, ItemKind, Preset, UnitKind } from "./state.ts";

export const BOOKS: readonly ItemKind[] = ["anima", "darkness", "light"];
export const SORCERERS = ["animaSorcerer", "darknessSorcerer", "lightSorcerer"] as const;
export const UNIT_KINDS = ["hero", "fighter", "swordMaster", "archer", "cleric", "sorcerer", "alpaca"] as const;
export const PRESET_NAMES = ["hero", "fighter", "swordMaster", "archer", "cleric", ...SORCERERS, "alpaca"] as const;

/** A1: what each kind of unit can take, walk, carry and equip. */
export const KINDS: Record<UnitKind, { hp: number; movement: number; carries: number; equips: readonly ItemKind[] }> = {
  alpaca: { hp: 200, movement: 5, carries: Infinity, equips: [] },
  archer: { hp: 250, movement: 3, carries: 3, equips: ["bow"] },
  cleric: { hp: 200, movement: 2, carries: 3, equips: ["staff"] },
  fighter: { hp: 300, movement: 5, carries: 3, equips: ["axe"] },
  hero: { hp: 500, movement: 5, carries: 3, equips: ["spear"] },
  swordMaster: { hp: 300, movement: 5, carries: 3, equips: ["sword"] },
  sorcerer: { hp: 250, movement: 3, carries: 3, equips: BOOKS },
};

/** A1: the units that can be deployed, with the items that they start with. */
export const PRESETS: Record<Preset, { kind: UnitKind; items: readonly ItemKind[] }> = {
  alpaca: { kind: "alpaca", items: [] },
  archer: { kind: "archer", items: ["bow"] },
  cleric: { kind: "cleric", items: ["staff"] },
  fighter: { kind: "fighter", items: ["axe"] },
  hero: { kind: "hero", items: ["spear"] },
  swordMaster: { kind: "swordMaster", items: ["sword"] },
  animaSorcerer: { kind: "sorcerer", items: ["anima"] },
  darknessSorcerer: { kind: "sorcerer", items: ["darkness"] },
  lightSorcerer: { kind: "sorcerer", items: ["light"] },
};

/** A2. No scenario may set a `minRange` below the one here. */
export const ITEMS: Record<ItemKind, Omit<Item, "kind">> = {
  axe: { power: 60, minRange: 1, maxRange: 2 },
  sword: { power: 40, minRange: 1, maxRange: 2 },
  spear: { power: 50, minRange: 1, maxRange: 3 },
  bow: { power: 40, minRange: 2, maxRange: 6 },
  staff: { power: 40, minRange: 1, maxRange: 2 },
  anima: { power: 40, minRange: 1, maxRange: 4 },
  darkness: { power: 40, minRange: 1, maxRange: 4 },
  light: { power: 40, minRange: 1, maxRange: 4 },
};

export const ITEM_KINDS = Object.keys(ITEMS).filter((kind): kind is ItemKind => kind in ITEMS);

/** A4: the chance that no wall stands between two horizontal neighbours. */
export const LINK_CHANCE = 2 / 3;

/** A7: how many units an automatic deployment gives each player. */
export const ARMY_SIZE = 7;
export const SPARE_ITEMS = 3;

/** A15: the kind of item that each kind is strong against. */
export const BEATS: Record<ItemKind, ItemKind | undefined> = {
  axe: "spear",
  spear: "sword",
  sword: "axe",
  anima: "light",
  light: "darkness",
  darkness: "anima",
  bow: undefined,
  staff: undefined,
};
export const STRONG_FACTOR = 1.5;
export const WEAK_PENALTY = 20;

/** The most that a setup may ask for. */
export const LIMITS = { players: 8, size: 128, rounds: 1_000_000, units: 1024, items: 64, stat: 1_000_000 };
