import type { Cell, Color, DeepReadonly, Line, Mark, Panel, Scene, SeatStyle, Viewer } from "turnlog";
import type { Deed, Event, PassReason } from "./events.ts";
import { nameOf, tagOf, verdict } from "./sentences.ts";
import type { Battle, Fighter } from "./state.ts";
import { BLUE, BOARD_SIZE, CLASSES, GREEN, SIDE_NAMES } from "./tables.ts";
import { dueUnit, isAlive, living } from "./units.ts";

const COLORS: readonly Color[] = ["blue", "green"];
const BAR_WIDTH = 4;
const DEED_WIDTH = "crit c3 170".length;

const EXCUSES: Record<PassReason, string> = {
  noArrows: "no arrow",
  noTarget: "idle",
  blocked: "blocked",
  emptyBag: "no stock",
  notNeeded: "idle",
  noMana: "no mana",
  waiting: "waiting",
};

export const seats: readonly SeatStyle[] = SIDE_NAMES.map((name, side) => ({ name, color: COLORS[side] }));

export function scene(state: Battle, _viewer: Viewer, events: readonly DeepReadonly<Event>[]): Scene {
  const corpses = state.units.filter((unit) => !isAlive(unit));
  return {
    status: status(state),
    grid: {
      width: BOARD_SIZE,
      height: BOARD_SIZE,
      cellWidth: 2,
      // The living come last, to be drawn over the corpses that they stand on.
      cells: [...corpses, ...state.units.filter(isAlive)].map(cellOf),
      marks: events.flatMap((event) => marksOf(state, event)),
    },
    panels: [roster(state, BLUE), roster(state, GREEN)],
  };
}

/** A unit's health, level and supplies. */
export function condition(unit: Fighter): string {
  const supplies = {
    shooter: `, arrows ${unit.arrows}`,
    infantry: "",
    mage: `, mana ${unit.mana}`,
    supplier: unit.bag === null ? "" : `, bag ${unit.bag}`,
  };
  return `${unit.health}/${unit.maxHealth}, level ${unit.level}${supplies[CLASSES[unit.class].role]}`;
}

function status(state: Battle): Line {
  const round = `Round ${state.round} of ${state.rules.rounds} · `;
  if (state.winners) return [round, { text: verdict(state.winners), bold: true }];
  const unit = dueUnit(state);
  return [round, "next: ", { text: `${nameOf(unit)}, ${unit.class}`, color: COLORS[unit.side] }];
}

function cellOf(unit: Fighter): Cell {
  const { x, y } = unit;
  const color = COLORS[unit.side];
  return isAlive(unit) ? { x, y, text: tagOf(unit), color, bold: true } : { x, y, text: "†", color, dim: true };
}

function marksOf({ units }: Battle, event: DeepReadonly<Event>): Mark[] {
  const mark = (id: number, kind: Mark["kind"]): Mark => ({ x: units[id].x, y: units[id].y, kind });
  if ("target" in event) return [mark(event.target, "target"), mark(event.unit, "actor")];
  return event.type === "passed" ? [mark(event.unit, "actor")] : [];
}

function roster(state: Battle, side: number): Panel {
  const squad = state.units.filter((unit) => unit.side === side);
  return {
    title: `${SIDE_NAMES[side]}: ${living(state, side).length} of ${squad.length}`,
    color: COLORS[side],
    side: side === BLUE ? "left" : "right",
    lines: squad.map((unit) => rosterLine(state, unit)),
  };
}

function rosterLine(state: Battle, unit: Fighter): Line {
  const who = `${tagOf(unit)} ${unit.name} `;
  if (!isAlive(unit)) return [{ text: `${who}† ${unit.reserved ? "reserved" : "dead"}`, dim: true }];
  return [
    { text: who, color: COLORS[unit.side], bold: !state.winners && unit.id === state.due },
    { value: unit.health, max: unit.maxHealth, width: BAR_WIDTH },
    ` ${(unit.last ? inBrief(state, unit.last) : "").padEnd(DEED_WIDTH)} `,
    { text: condition(unit), dim: true },
  ];
}

function inBrief({ units }: Battle, deed: Deed): string {
  if (deed.type === "passed") return EXCUSES[deed.reason];
  const target = tagOf(units[deed.target]);
  switch (deed.type) {
    case "hit":
      return deed.health === 0 ? `kill ${target}` : `${deed.critical ? "crit" : "hit"} ${target} ${deed.damage}`;
    case "missed":
      return `miss ${target}`;
    case "stepped":
      return `chase ${target}`;
    case "supplied":
      return `arm ${target}`;
    case "healed":
      return `heal ${target} ${deed.amount}`;
    case "reserved":
      return `claim ${target}`;
    case "revived":
      return `raise ${target}`;
  }
}
