import type { Point, Random, Refusal } from "@turnlog/engine";
import { openDistance } from "./map.ts";
import type { Command, CommandOf, Turn } from "./schemas.ts";
import type { Preset, ReadonlyState, Unit } from "./state.ts";
import { ARMY_SIZE, ITEM_KINDS, PRESET_NAMES, SORCERERS, SPARE_ITEMS } from "./tables.ts";
import {
  armyOf,
  createUnit,
  hasHero,
  hasRoom,
  refuseCell,
  standardItem,
  standardItems,
  unitAt,
  unitLimit,
} from "./units.ts";

type Table = Pick<ReadonlyState, "size" | "players">;

/** Even in a corner this takes in 8 × 8 cells, which is more than all armies together can fill. */
const HOME_RADIUS = 7;

/** A6, A7: how many units a player may deploy. */
export function armyLimit(table: Table): number {
  return Math.min(ARMY_SIZE, unitLimit(table));
}

/** A7: the army of an automatic deployment. */
export function standardArmy(random: Random): Preset[] {
  return ["hero", "fighter", "swordMaster", "archer", "cleric", random.pick(SORCERERS), "alpaca"];
}

/** A7: the players take cells by turns, so that on a crowded map none is pushed away from home. */
export function deployArmies(table: Table, random: Random): Unit[] {
  const limit = armyLimit(table);
  const armies = Array.from({ length: table.players }, (_, owner) => ({
    presets: standardArmy(random),
    cells: cellsNearHome(table, owner),
  }));
  const units: Unit[] = [];
  for (let rank = 0; rank < limit; rank++) {
    for (const [owner, { presets, cells }] of armies.entries()) {
      const preset = presets[rank];
      const cell = cells[cells.findIndex((near) => !unitAt({ units }, near))];
      const spares = Array.from({ length: preset === "alpaca" ? SPARE_ITEMS : 0 }, () => random.pick(ITEM_KINDS));
      const items = [...standardItems(preset), ...spares.map(standardItem)];
      units.push(createUnit(owner * limit + rank, owner, preset, cell, items));
    }
  }
  return units.sort((a, b) => a.id - b.id);
}

/** Homes are spaced evenly along the map's edge, clockwise from the top left corner. */
export function homeOf({ size, players }: Table, player: number): Point {
  const last = size - 1;
  const edges = [
    (along: number): Point => ({ x: along, y: 0 }),
    (along: number): Point => ({ x: last, y: along }),
    (along: number): Point => ({ x: last - along, y: last }),
    (along: number): Point => ({ x: 0, y: last - along }),
  ];
  const walked = Math.floor((player * edges.length * last) / players);
  return edges[Math.floor(walked / last)](walked % last);
}

/** The cells around a player's home, nearest first. On a map of up to 8 × 8, all of them. */
export function cellsNearHome(table: Table, player: number): Point[] {
  const home = homeOf(table, player);
  const cells: Point[] = [];
  for (let y = Math.max(0, home.y - HOME_RADIUS); y <= Math.min(table.size - 1, home.y + HOME_RADIUS); y++) {
    for (let x = Math.max(0, home.x - HOME_RADIUS); x <= Math.min(table.size - 1, home.x + HOME_RADIUS); x++) {
      cells.push({ x, y });
    }
  }
  const rowsAway = (cell: Point): number => Math.abs(cell.y - home.y);
  return cells.sort((a, b) => openDistance(a, home) - openDistance(b, home) || rowsAway(a) - rowsAway(b));
}

/** A6, A7: an army is placed on free cells, within the limit on its size. */
export function refusePlacement(
  state: ReadonlyState,
  command: CommandOf<"placeUnit">,
  player: number,
): Refusal | undefined {
  const army = armyOf(state, player);
  const limit = armyLimit(state);
  if (army.length >= limit) return { code: "army-full", message: `Your army is full: the limit is ${limit}.` };
  if (command.preset === "hero" && hasHero(army)) {
    return { code: "second-hero", message: "An army has exactly one hero." };
  }
  if (command.preset !== "hero" && !hasHero(army) && army.length === limit - 1) {
    return { code: "hero-needed", message: `The last place in an army of ${limit} must go to its hero.` };
  }
  return refuseCell(state, command);
}

/** A7. A large map has some 300,000 placements, so only those near the player's home are listed. */
export function deployments(state: ReadonlyState, player: number): Command[] {
  const army = armyOf(state, player);
  const places = armyLimit(state) - army.length;
  const led = hasHero(army);
  const presets = PRESET_NAMES.filter((preset) => (preset === "hero" ? !led : places > (led ? 0 : 1)));
  const cells = cellsNearHome(state, player).filter((cell) => !unitAt(state, cell));
  const commands: Command[] = [];
  for (const preset of presets) {
    for (const armed of [true, false])
      for (const { x, y } of cells) commands.push({ type: "placeUnit", preset, armed, x, y });
  }
  for (const unit of state.grants < SPARE_ITEMS ? army.filter(hasRoom) : []) {
    for (const kind of ITEM_KINDS) commands.push({ type: "grantItem", unit: unit.id, kind });
  }
  if (led) commands.push({ type: "endTurn" });
  return commands;
}

/** A7: puts a unit on the map, with the items of its preset. */
export function place({ state, player, emit }: Turn, command: CommandOf<"placeUnit">): void {
  const items = command.armed ? standardItems(command.preset) : [];
  const { id, kind, x, y, hp, movement, equipped } = createUnit(
    state.units.length,
    player,
    command.preset,
    command,
    items,
  );
  emit({ type: "unitPlaced", unit: id, owner: player, kind, x, y, hp, movement, items, equipped });
}
