import type {
  Action,
  Arrow,
  Cell,
  Controls,
  DeepReadonly,
  LegendEntry,
  Line,
  Mark,
  Panel,
  Picture,
  Point,
  Prompt,
  Scene,
  Span,
  Viewer,
} from "@turnlog/engine";
import { nearestEnemy } from "./combat.ts";
import { verdict } from "./sentences.ts";
import type { Command, Deed, Event, PassReason, ReadonlyState, ReadonlyUnit, State, UnitClass } from "./state.ts";
import { BLUE, BLUE_CLASSES, BOARD_SIZE, CLASSES, GREEN, GREEN_CLASSES } from "./tables.ts";
import { targetsOnOffer } from "./turns.ts";
import { badgeOf, distanceSquared, dueUnit, isAlive, living, SEATS, unitName } from "./units.ts";

const PICTURES: Readonly<Record<UnitClass, Picture>> = {
  sniper: "bowman",
  crossbowman: "crossbow",
  robber: "cloak-dagger",
  spearman: "barbed-spear",
  monk: "monk-face",
  wizard: "wizard-face",
  peasant: "farmer",
};

const DUTIES = {
  shooter: "shoots while it has arrows",
  infantry: "walks up and strikes",
  mage: "heals, and revives the dead",
  supplier: "hands out arrows",
};

const LEGEND: readonly LegendEntry[] = [
  ...Array.from(new Set([...BLUE_CLASSES, ...GREEN_CLASSES]), (kind) => ({
    text: kind[0],
    picture: PICTURES[kind],
    name: `A ${kind} ${DUTIES[CLASSES[kind].role]}`,
  })),
  { text: "†", picture: "tombstone", name: "A corpse" },
];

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

export function scene(state: ReadonlyState, _viewer: Viewer, events: readonly DeepReadonly<Event>[]): Scene {
  const corpses = state.units.filter((unit) => !isAlive(unit));
  return {
    status: statusOf(state),
    grid: {
      width: BOARD_SIZE,
      height: BOARD_SIZE,
      cellWidth: 2,
      surface: "checkered",
      // The living come last, to be drawn over the corpses that they stand on.
      cells: [...corpses, ...state.units.filter(isAlive)].map(cellOf),
      marks: events.flatMap((event) => marksOf(state, event)),
      arrows: events.flatMap((event) => arrowsOf(state, event)),
    },
    panels: [rosterOf(state, BLUE), rosterOf(state, GREEN)],
    legend: LEGEND,
  };
}

/** A unit's health, level and supplies. */
function condition(unit: ReadonlyUnit): string {
  return `${unit.health}/${unit.maxHealth}, ${levelAndSupplies(unit)}`;
}

function levelAndSupplies(unit: ReadonlyUnit): string {
  const supplies = {
    shooter: `, arrows ${unit.arrows}`,
    infantry: "",
    mage: `, mana ${unit.mana}`,
    supplier: unit.bag === null ? "" : `, bag ${unit.bag}`,
  };
  return `level ${unit.level}${supplies[CLASSES[unit.class].role]}`;
}

function statusOf(state: ReadonlyState): Line {
  const round = `Round ${state.round} of ${state.rules.rounds} · `;
  if (state.winners) return [round, { text: verdict(state.winners), bold: true }];
  const unit = dueUnit(state);
  return [round, "next: ", { text: `${unitName(unit)}, ${unit.class}`, color: SEATS[unit.side].color }];
}

function cellOf(unit: ReadonlyUnit): Cell {
  const { id, x, y } = unit;
  const piece = { x, y, id, color: SEATS[unit.side].color };
  const name = `${unitName(unit)}, ${unit.class}`;
  if (!isAlive(unit))
    return { ...piece, text: "†", picture: "tombstone", dim: true, scale: 0.55, name: `${name}, dead` };
  return {
    ...piece,
    text: badgeOf(unit),
    bold: true,
    picture: PICTURES[unit.class],
    token: true,
    badge: badgeOf(unit),
    health: { value: unit.health, max: unit.maxHealth },
    name: `${name}, ${levelAndSupplies(unit)}`,
  };
}

function arrowsOf({ units }: ReadonlyState, event: DeepReadonly<Event>): Arrow[] {
  if (!("target" in event)) return [];
  const at = (id: number): Point => ({ x: units[id].x, y: units[id].y });
  const ends = { from: at(event.unit), to: at(event.target) };
  switch (event.type) {
    case "hit":
      return [{ ...ends, kind: "hit", text: `−${event.damage}${event.critical ? "!" : ""}` }];
    case "missed":
      return [{ ...ends, kind: "hit", text: "miss" }];
    case "healed":
      return [{ ...ends, kind: "heal", text: `+${event.amount}` }];
    case "revived":
      return [{ ...ends, kind: "heal", text: `+${event.health}` }];
    case "supplied":
      return [{ ...ends, kind: "move", text: "arrow" }];
    default:
      return [];
  }
}

function marksOf({ units }: ReadonlyState, event: DeepReadonly<Event>): Mark[] {
  const mark = (id: number, kind: Mark["kind"]): Mark => ({ x: units[id].x, y: units[id].y, kind });
  if ("target" in event) return [mark(event.target, "target"), mark(event.unit, "actor")];
  return event.type === "passed" ? [mark(event.unit, "actor")] : [];
}

function rosterOf(state: ReadonlyState, side: number): Panel {
  const squad = state.units.filter((unit) => unit.side === side);
  return {
    title: `${SEATS[side].name}: ${living(state, side).length} of ${squad.length}`,
    color: SEATS[side].color,
    side: side === BLUE ? "left" : "right",
    lines: squad.map((unit) => unitLine(state, unit)),
  };
}

function unitLine(state: ReadonlyState, unit: ReadonlyUnit): Line {
  const who = `${badgeOf(unit)} ${unit.name} `;
  const { color } = SEATS[unit.side];
  const icon: Span = { text: "   ", picture: PICTURES[unit.class], browserOnly: true };
  if (!isAlive(unit))
    return [
      { ...icon, dim: true },
      { text: `${who}† ${unit.reserved ? "reserved" : "dead"}`, dim: true },
    ];
  return [
    { ...icon, color },
    { text: who, color, bold: !state.winners && unit.id === state.due },
    { value: unit.health, max: unit.maxHealth, width: BAR_WIDTH },
    ` ${(unit.last ? inBrief(state, unit.last) : "").padEnd(DEED_WIDTH)} `,
    { text: condition(unit), dim: true, terminalOnly: true },
  ];
}

function inBrief({ units }: ReadonlyState, deed: Deed): string {
  if (deed.type === "passed") return EXCUSES[deed.reason];
  const target = badgeOf(units[deed.target]);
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

const AUTOPLAY_MS = 60;
const ACT: Command = { type: "act" };

export const controls: Controls<State, Command> = {
  cursor(state) {
    const unit = dueUnit(state);
    return pointOf((targetsOnOffer(state).length > 0 && nearestEnemy(state, unit)) || unit);
  },

  prompt({ view: state, cursor }) {
    const here = state.units.filter((unit) => distanceSquared(unit, cursor) === 0);
    const pointed = here.find(isAlive) ?? here.at(0);
    const targets = targetsOnOffer(state);
    if (targets.length > 0) return aim(state, targets, pointed);
    return {
      text: pointed && inspect(pointed),
      actions: ["space", "enter"].map((key) => ({ key, label: "step", command: ACT })),
    };
  },

  clock: { ms: AUTOPLAY_MS, command: ACT },
};

function aim(
  state: ReadonlyState,
  targets: readonly ReadonlyUnit[],
  pointed: ReadonlyUnit | undefined,
): Prompt<Command> {
  const next = targets[(targets.findIndex(({ id }) => id === pointed?.id) + 1) % targets.length];
  const goFor = (key: string, label: string, { id }: ReadonlyUnit): Action<Command> => ({
    key,
    label,
    command: { type: "act", target: id },
  });
  return {
    text: `Target for ${unitName(dueUnit(state))}: ${pointed ? inspect(pointed) : "pick an enemy"}`,
    marks: targets.map((target) => ({ ...pointOf(target), kind: "reach" })),
    actions: [
      { key: "space", label: "nearest", command: ACT },
      ...(pointed ? [goFor("enter", "this target", pointed)] : []),
      { key: "tab", label: "next enemy", cursor: pointOf(next) },
      ...targets.map((target) => goFor(String(target.slot), "by slot", target)),
    ],
  };
}

function inspect(unit: ReadonlyUnit): string {
  return `${unitName(unit)}, ${unit.class}, ${condition(unit)}`;
}

function pointOf({ x, y }: Point): Point {
  return { x, y };
}
