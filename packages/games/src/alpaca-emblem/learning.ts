import { InputError, type z } from "@turnlog/engine";
import { armyLimit } from "./deployment.ts";
import type { Command } from "./schemas.ts";
import type { Setup } from "./setup.ts";
import type { ReadonlyState, ReadonlyUnit } from "./state.ts";
import { ARMY_SIZE, ITEM_KINDS, KINDS, PRESET_NAMES, SPARE_ITEMS, UNIT_KINDS } from "./tables.ts";
import { equippedItem } from "./units.ts";

type FullSetup = z.output<typeof Setup>;

const MAX_ACTIONS = 100_000;
const NUMBERS_A_UNIT = 7 + UNIT_KINDS.length + 2 * ITEM_KINDS.length;

/** Ending the turn; then, unit by unit, every move, target, item to equip and trade; then a manual deployment's commands. */
export function actionSpace(setup: FullSetup): Command[] {
  const units = upTo(setup.units?.length ?? setup.players * armyLimit(setup));
  const items = upTo(mostItems(setup));
  if (units.length * (setup.size ** 2 + units.length * items.length) > MAX_ACTIONS) {
    throw new InputError("This setup has over 100,000 actions, too many to learn. Take a smaller map or fewer units.");
  }
  const cells = upTo(setup.size ** 2).map((cell) => ({ x: cell % setup.size, y: Math.floor(cell / setup.size) }));
  const commands: Command[] = [{ type: "endTurn" }];
  for (const unit of units) {
    for (const { x, y } of cells) commands.push({ type: "move", unit, x, y });
    for (const target of units) commands.push({ type: "useItemOn", unit, target });
    for (const item of items) commands.push({ type: "equip", unit, item });
    for (const item of items) for (const target of units) commands.push({ type: "trade", unit, item, target });
  }
  if (setup.deploy === "auto" || setup.units) return commands;
  for (const unit of units) for (const kind of ITEM_KINDS) commands.push({ type: "grantItem", unit, kind });
  for (const preset of PRESET_NAMES) {
    for (const armed of [true, false])
      for (const cell of cells) commands.push({ type: "placeUnit", preset, armed, ...cell });
  }
  return commands;
}

/** An alpaca may come to carry all of its army's items. A scenario's unit that lists none has at most one. */
function mostItems({ units, players }: FullSetup): number {
  if (!units) return ARMY_SIZE + SPARE_ITEMS;
  const itemsOf = (seat: number): number =>
    units.reduce((total, { owner, items }) => total + (owner === seat ? (items?.length ?? 1) : 0), 0);
  return Math.max(...upTo(players).map(itemsOf));
}

/** Three planes of the map (walls, own units, others), then 30 numbers for each unit, by id, and the share of rounds gone. */
export function observe(state: ReadonlyState, player: number): number[] {
  const { size, units, walls, round, rounds } = state;
  const cells = size * size;
  // Units that have yet to be deployed keep their places empty.
  const places = Math.max(units.length, state.players * armyLimit(state));
  const numbers = new Array<number>(3 * cells + places * NUMBERS_A_UNIT + 1).fill(0);
  for (let cell = 0; cell < cells; cell++) numbers[cell] = Number(walls[Math.floor(cell / size)][cell % size] === "|");
  for (const unit of units) {
    if (!unit.alive) continue;
    numbers[(unit.owner === player ? 1 : 2) * cells + unit.y * size + unit.x] = 1;
    const start = 3 * cells + unit.id * NUMBERS_A_UNIT;
    for (const [index, number] of numbersOf(unit, size, player).entries()) numbers[start + index] = number;
  }
  numbers[numbers.length - 1] = rounds === null ? 0 : round / rounds;
  return numbers;
}

function numbersOf(unit: ReadonlyUnit, size: number, player: number): number[] {
  const numbers = [Number(unit.owner === player), Number(unit.owner !== player), unit.x / size, unit.y / size];
  numbers.push(unit.hp / KINDS.hero.hp, Number(unit.moved), Number(unit.acted));
  for (const kind of UNIT_KINDS) numbers.push(Number(kind === unit.kind));
  for (const kind of ITEM_KINDS) {
    numbers.push(Number(kind === equippedItem(unit)?.kind), Number(unit.items.some((item) => item.kind === kind)));
  }
  return numbers;
}

function upTo(count: number): number[] {
  return Array.from({ length: count }, (_, index) => index);
}
