import type {
  Arrow,
  Cell,
  DeepReadonly,
  LegendEntry,
  Line,
  Mark,
  Panel,
  Picture,
  Point,
  Scene,
  Span,
  Viewer,
  Wall,
} from "@turnlog/engine";
import { hasWall } from "./map.ts";
import type { Command, Event, EventOf } from "./schemas.ts";
import { isDeploying, type ReadonlyState, type ReadonlyUnit, type UnitKind } from "./state.ts";
import { KINDS, UNIT_KINDS } from "./tables.ts";
import {
  armyOf,
  cellName,
  equippedItem,
  fullName,
  hpText,
  itemName,
  KIND_NAMES,
  presetName,
  SEATS,
  unitName,
} from "./units.ts";

const ALPACA =
  "M13 1l3 7 3-6 2 8c2 2 2 5 2 8v5h14c4 0 6 1 7-2 3 3 1 7-1 8 0 4-1 6-2 8v10h-4l-1-9-2 9h-3V37h-8v10h-4l-1-9-1 9h-3V35c-2-3-2-8-2-12v-5l-6-1c-2-1-2-4 0-5l5-3z";

const PICTURES: Readonly<Record<UnitKind, Picture>> = {
  hero: "crown",
  fighter: "battle-axe",
  swordMaster: "broadsword",
  archer: "bowman",
  cleric: "health-normal",
  sorcerer: "spell-book",
  alpaca: { path: ALPACA, size: 48 },
};

const ROLES: Readonly<Record<UnitKind, string>> = {
  hero: "has a spear, and must not fall",
  fighter: "has an axe",
  swordMaster: "has a sword",
  archer: "shoots far, but not at a neighbour",
  cleric: "heals with a staff",
  sorcerer: "fights with books",
  alpaca: "carries any number of items",
};

const LEGEND: readonly LegendEntry[] = UNIT_KINDS.map((kind) => ({
  text: KIND_NAMES[kind].slice(0, 2),
  picture: PICTURES[kind],
  name: `${KIND_NAMES[kind]}: ${ROLES[kind]}. Moves ${KINDS[kind].movement}.`,
}));

const BADGE_LETTERS = 2;
const BAR_WIDTH = 6;
const HP_WIDTH = 3;

export function scene(state: ReadonlyState, _viewer: Viewer, events: readonly DeepReadonly<Event>[]): Scene {
  const marks = events.flatMap((event) => marksOf(state, event));
  const cells = state.units.filter((unit) => unit.alive).map((unit) => cellOf(state, unit));
  const graves = events.flatMap((event) =>
    event.type === "unitDied" ? [graveOf(state, state.units[event.unit])] : [],
  );
  const focus = marks.findLast((mark) => mark.kind === "actor") ?? armyOf(state, state.turnOwner).at(0);
  return {
    status: statusOf(state),
    grid: {
      width: state.size,
      height: state.size,
      cellWidth: isDuel(state) ? BADGE_LETTERS : BADGE_LETTERS + 1,
      labels: true,
      cells: [...graves, ...cells],
      walls: wallsOf(state),
      marks,
      surface: "checkered",
      arrows: events.flatMap((event) => arrowsOf(state, event)),
      ...(focus && { focus: { x: focus.x, y: focus.y } }),
    },
    panels: panelsOf(state),
    legend: LEGEND,
  };
}

function isDuel(state: ReadonlyState): boolean {
  return state.players === 2;
}

/** Tells the sides apart without colour: "HE" against "he" in a duel, and with more players by seat, as "He2". */
function badgeOf(state: ReadonlyState, unit: ReadonlyUnit): string {
  const letters = KIND_NAMES[unit.kind].slice(0, BADGE_LETTERS);
  if (!isDuel(state)) return `${letters}${unit.owner}`;
  return unit.owner === 0 ? letters.toUpperCase() : letters.toLowerCase();
}

function cellOf(state: ReadonlyState, unit: ReadonlyUnit): Cell {
  const { id, x, y, kind, owner } = unit;
  const item = equippedItem(unit);
  const isNumbered = unitName(state, unit) !== KIND_NAMES[kind];
  return {
    x,
    y,
    text: badgeOf(state, unit),
    color: SEATS[owner].color,
    bold: true,
    dim: owner === state.turnOwner && unit.moved && (unit.acted || !item),
    picture: PICTURES[kind],
    token: true,
    id,
    name: `${fullName(state, unit)}${item ? ` (${itemName(item)})` : ""}`,
    health: { value: Number(hpText(unit.hp)), max: unit.maxHp },
    ...(isNumbered && { badge: String(id) }),
  };
}

function graveOf(state: ReadonlyState, unit: ReadonlyUnit): Cell {
  const { x, y, owner } = unit;
  return {
    x,
    y,
    text: "††",
    color: SEATS[owner].color,
    picture: "tombstone",
    name: `${fullName(state, unit)}, fallen`,
  };
}

function wallsOf(state: ReadonlyState): Wall[] {
  const walls: Wall[] = [];
  for (let y = 0; y < state.size; y++) {
    for (let x = 0; x < state.size - 1; x++) if (hasWall(state, x, y)) walls.push({ x, y, side: "right" });
  }
  return walls;
}

export function mark(kind: Mark["kind"], { x, y }: Point): Mark {
  return { x, y, kind };
}

function marksOf({ units }: ReadonlyState, event: DeepReadonly<Event>): Mark[] {
  const pair = (actor: number, target: number): Mark[] => [mark("target", units[target]), mark("actor", units[actor])];
  switch (event.type) {
    case "unitMoved":
      return [mark("reach", { x: event.fromX, y: event.fromY }), mark("actor", event)];
    case "unitPlaced":
    case "itemGranted":
    case "itemEquipped":
      return [mark("actor", units[event.unit])];
    case "itemTraded":
      return pair(event.unit, event.target);
    case "unitDamaged":
    case "unitHealed":
      return pair(event.by, event.unit);
    case "combatEnded":
      return pair(event.attacker, event.defender);
    default:
      return [];
  }
}

function arrowsOf({ units }: ReadonlyState, event: DeepReadonly<Event>): Arrow[] {
  const at = (id: number): Point => ({ x: units[id].x, y: units[id].y });
  switch (event.type) {
    case "unitMoved":
      return [{ from: { x: event.fromX, y: event.fromY }, to: at(event.unit), kind: "move" }];
    case "itemTraded":
      return [{ from: at(event.unit), to: at(event.target), kind: "move" }];
    case "unitDamaged":
      return [{ from: at(event.by), to: at(event.unit), kind: "hit", text: `−${hpText(event.amount)}` }];
    case "unitHealed":
      return [{ from: at(event.by), to: at(event.unit), kind: "heal", text: `+${hpText(event.amount)}` }];
    default:
      return [];
  }
}

function seatSpan(player: number): Span {
  return { text: SEATS[player].name, color: SEATS[player].color, bold: true };
}

function statusOf(state: ReadonlyState): Line {
  if (isDeploying(state) && !state.winners) return ["Deployment · ", seatSpan(state.turnOwner), " places an army"];
  const round = `Round ${state.round}${state.rounds === null ? "" : `/${state.rounds}`} · `;
  if (!state.winners) return [round, seatSpan(state.turnOwner), " to play"];
  const winners = state.winners.flatMap((player) => [" and ", seatSpan(player)]).slice(1);
  return [round, ...winners, state.winners.length === 1 ? " wins" : " share the win"];
}

/** Many rosters do not fit a small screen, so a summary and the turn owner's come first. */
function panelsOf(state: ReadonlyState): Panel[] {
  const seats = Array.from({ length: state.players }, (_, seat) => seat);
  if (isDuel(state)) return seats.map((seat) => rosterOf(state, seat));
  const waiting = state.remaining.filter((seat) => seat !== state.turnOwner);
  const summary = { title: "Armies", lines: seats.map((seat) => armyLine(state, seat)) };
  return [summary, ...[state.turnOwner, ...waiting].map((seat) => rosterOf(state, seat))];
}

function armyLine(state: ReadonlyState, player: number): Line {
  const name = { ...seatSpan(player), text: `${player} ${SEATS[player].name}`.padEnd("0 Magenta ".length) };
  if (!state.remaining.includes(player)) return [name, { text: "out", dim: true }];
  const units = state.units.filter((unit) => unit.owner === player);
  const value = units.reduce((sum, unit) => sum + unit.hp, 0);
  const max = units.reduce((sum, unit) => sum + unit.maxHp, 0);
  return [name, { value, max: max || 1, width: BAR_WIDTH }, ` ×${armyOf(state, player).length}`];
}

function rosterOf(state: ReadonlyState, player: number): Panel {
  const { name, color } = SEATS[player];
  const units = state.units.filter((unit) => unit.owner === player);
  const title = state.remaining.includes(player) ? name : `${name} (out)`;
  return { title, color, lines: units.map((unit) => unitLine(state, unit)) };
}

function unitLine(state: ReadonlyState, unit: ReadonlyUnit): Line {
  const badge = `${badgeOf(state, unit)} `;
  const [name, picture] = [KIND_NAMES[unit.kind], PICTURES[unit.kind]];
  if (unit.hp === 0)
    return [
      { text: badge, picture, dim: true },
      { text: `${name} has fallen`, dim: true },
    ];
  const items = unit.items.map(({ kind }, index): Span => {
    return index === unit.equipped ? { text: ` ${kind}*` } : { text: ` ${kind}`, dim: true };
  });
  return [
    { text: badge, picture, color: SEATS[unit.owner].color, bold: unit.alive, dim: !unit.alive },
    { text: name.padEnd("Swordmaster ".length), browserOnly: true },
    { value: unit.hp, max: unit.maxHp, width: BAR_WIDTH },
    ` ${hpText(unit.hp).padStart(HP_WIDTH)}`,
    ...items,
  ];
}

const DEFEATS: Record<EventOf<"playerDefeated">["reason"], string> = {
  heroDied: "has lost a hero and is out",
  lastUnitDied: "has no units left and is out",
  resigned: "resigns",
};

const seatNames = (seats: readonly number[]): string[] => seats.map((seat) => SEATS[seat].name);

export function describe(event: DeepReadonly<Event>, state: ReadonlyState): string | undefined {
  const name = (id: number): string => fullName(state, state.units[id]);
  const carried = (id: number, item: number): string => itemName(state.units[id].items[item]);
  switch (event.type) {
    case "unitPlaced":
      return `${SEATS[event.owner].name} ${KIND_NAMES[event.kind]} takes the field at ${cellName(event)}.`;
    case "itemGranted":
      return `${name(event.unit)} is given the ${itemName(event.item)}.`;
    case "unitMoved":
      return `${name(event.unit)} moves from ${cellName(state.units[event.unit])} to ${cellName(event)}.`;
    case "itemEquipped":
      return `${name(event.unit)} equips the ${carried(event.unit, event.item)}.`;
    case "itemTraded":
      return `${name(event.unit)} gives the ${carried(event.unit, event.item)} to ${name(event.target)}.`;
    case "unitDamaged": {
      const verb = state.units[event.by].owner === state.turnOwner ? "hits" : "strikes back at";
      const blow = event.blow === "plain" ? "" : ` (${event.blow})`;
      return `${name(event.by)} ${verb} ${name(event.unit)} for ${hpText(event.amount)}${blow}: ${hpText(event.hp)} HP left.`;
    }
    case "unitHealed":
      return `${name(event.by)} heals ${name(event.unit)} by ${hpText(event.amount)}, to ${hpText(event.hp)} HP.`;
    case "unitDied":
      return `${name(event.unit)} falls.`;
    case "combatEnded":
      return undefined;
    case "playerDefeated":
      return `${SEATS[event.player].name} ${DEFEATS[event.reason]}.`;
    case "roundBegan":
      return `Round ${event.round} begins: ${seatNames(event.order).join(", then ")}.`;
    case "turnPassed":
      return `${SEATS[event.to].name} ${isDeploying(state) ? "deploys" : "to play"}.`;
    case "matchEnded": {
      const winners = seatNames(event.winners).join(" and ");
      if (event.reason === "lastPlayerLeft") return `${winners} holds the field and wins.`;
      const verb = event.winners.length === 1 ? "wins" : "share the win";
      return `The last round is over. ${winners} ${verb}, with most units (${armyOf(state, event.winners[0]).length}).`;
    }
  }
}

export function describeCommand(command: Command, state: ReadonlyState): string {
  const name = (id: number): string => unitName(state, state.units[id]);
  const carried = (id: number, item: number): string => itemName(state.units[id].items[item]);
  switch (command.type) {
    case "move":
      return `Move ${name(command.unit)} to ${cellName(command)}`;
    case "equip":
      return `Equip ${name(command.unit)} with the ${carried(command.unit, command.item)}`;
    case "trade":
      return `Give ${name(command.unit)}'s ${carried(command.unit, command.item)} to ${name(command.target)}`;
    case "useItemOn": {
      const verb = equippedItem(state.units[command.unit])?.kind === "staff" ? "Heal" : "Attack";
      return `${verb} ${fullName(state, state.units[command.target])} with ${name(command.unit)}`;
    }
    case "endTurn":
      return isDeploying(state) ? "End deployment" : "End turn";
    case "resign":
      return "Resign";
    case "placeUnit":
      return `Place ${command.armed ? "" : "unarmed "}${presetName(command.preset)} at ${cellName(command)}`;
    case "grantItem":
      return `Grant the ${itemName(command)} to ${name(command.unit)}`;
  }
}
