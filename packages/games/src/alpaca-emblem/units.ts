import type { Point, Refusal, SeatStyle } from "@turnlog/engine";
import { areLinked, Distances, distance, isOnBoard, sameCell } from "./map.ts";
import type { Command, CommandOf, Turn } from "./schemas.ts";
import type { Item, ItemKind, Preset, ReadonlyItem, ReadonlyState, ReadonlyUnit, Unit, UnitKind } from "./state.ts";
import { BOOKS, ITEMS, KINDS, PRESETS } from "./tables.ts";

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

export function refuseAbsent(state: ReadonlyState, id: number, role: "unit" | "target"): Refusal | undefined {
  const unit = state.units.at(id);
  if (!unit) return { code: `no-such-${role}`, message: `There is no unit ${id}.` };
  if (!unit.alive) return { code: `${role}-gone`, message: `${fullName(state, unit)} has left the map.` };
}

export function refuseCell(state: ReadonlyState, cell: Point): Refusal | undefined {
  if (!isOnBoard(state, cell)) {
    return { code: "off-map", message: `${cellName(cell)} is off the map; x and y are 0–${state.size - 1}.` };
  }
  const occupant = unitAt(state, cell);
  if (occupant) return { code: "cell-taken", message: `${fullName(state, occupant)} stands on ${cellName(cell)}.` };
}

/** A11: a move must be the first of the turn, and reach a free cell. */
export function refuseMove(state: ReadonlyState, unit: ReadonlyUnit, to: Point): Refusal | undefined {
  if (unit.moved) return { code: "already-moved", message: `${unitName(state, unit)} has already moved this turn.` };
  const unfit = refuseCell(state, to);
  if (unfit || distance(state, unit, to, unit.movement) <= unit.movement) return unfit;
  const away = distance(state, unit, to);
  return {
    code: "too-far",
    message: `${unitName(state, unit)} moves up to ${unit.movement}; ${cellName(to)} is ${away} away.`,
  };
}

/** Where a unit may go now. */
export function movesOf(state: ReadonlyState, unit: ReadonlyUnit): CommandOf<"move">[] {
  const moves: CommandOf<"move">[] = [];
  if (!unit.moved) addMoves(moves, state, unit);
  return moves;
}

/** A11: a unit moves once a turn, to a free cell within its movement. */
export function addMoves(commands: Command[], state: ReadonlyState, unit: ReadonlyUnit): void {
  const distances = new Distances(state, unit, unit.movement);
  for (const other of state.units) if (other.alive) distances.exclude(other);
  const { id } = unit;
  distances.forEachInReach((x, y) => commands.push({ type: "move", unit: id, x, y }));
}

export function refuseItem(state: ReadonlyState, unit: ReadonlyUnit, item: number): Refusal | undefined {
  const { length } = unit.items;
  if (item >= length) {
    return { code: "no-such-item", message: `${unitName(state, unit)} has no item ${item}; it carries ${length}.` };
  }
}

export function refuseLoad(state: ReadonlyState, unit: ReadonlyUnit): Refusal | undefined {
  if (!hasRoom(unit)) {
    return { code: "no-room", message: `${unitName(state, unit)} already carries ${unit.items.length} items.` };
  }
}

/** A12: a unit equips only an item that it carries and can use. */
export function refuseEquip(state: ReadonlyState, unit: ReadonlyUnit, index: number): Refusal | undefined {
  const item = unit.items[index];
  if (!mayEquip(unit, item)) {
    return { code: "cannot-equip", message: `${unitName(state, unit)} may not equip the ${itemName(item)}.` };
  }
  if (unit.equipped === index) {
    return {
      code: "already-equipped",
      message: `${unitName(state, unit)} already has that ${itemName(item)} equipped.`,
    };
  }
}

/** A12: a unit can switch to any other item that it is able to equip. */
export function addEquips(commands: Command[], unit: ReadonlyUnit): void {
  for (let item = 0; item < unit.items.length; item++) {
    if (item !== unit.equipped && mayEquip(unit, unit.items[item]))
      commands.push({ type: "equip", unit: unit.id, item });
  }
}

/** A13: items go only to a neighbouring ally that has room. */
export function refuseTrade(state: ReadonlyState, unit: ReadonlyUnit, target: ReadonlyUnit): Refusal | undefined {
  if (target === unit) {
    return { code: "trade-with-self", message: `${unitName(state, unit)} cannot trade with itself.` };
  }
  if (target.owner !== unit.owner) {
    return { code: "trade-with-enemy", message: `${fullName(state, target)} is not an ally.` };
  }
  if (areLinked(state, unit, target)) return refuseLoad(state, target);
  const away = distance(state, unit, target);
  return {
    code: "not-adjacent",
    message: `A trade needs a distance of 1; ${unitName(state, target)} is ${away} away.`,
  };
}

/** A13: a unit can hand items to a neighbouring ally that has room. */
export function addTrades(
  commands: Command[],
  state: ReadonlyState,
  unit: ReadonlyUnit,
  army: readonly ReadonlyUnit[],
): void {
  if (unit.items.length === 0) return;
  for (const ally of army) {
    if (!areLinked(state, unit, ally) || !hasRoom(ally)) continue;
    for (let item = 0; item < unit.items.length; item++) {
      commands.push({ type: "trade", unit: unit.id, item, target: ally.id });
    }
  }
}

/** A13: the giver's later items move up its list, and the equipped index follows its item. */
export function trade({ state, emit }: Turn, { unit, item, target }: CommandOf<"trade">): void {
  const held = state.units[unit].equipped;
  const equipped = held === null || held === item ? null : held > item ? held - 1 : held;
  emit({ type: "itemTraded", unit, item, target, equipped });
}
