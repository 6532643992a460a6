import type { Arrow, Cell, Color, Line, Mark, Panel, Point, Scene, Terrain, Viewer } from "@turnlog/engine";
import { cellIndex, SITES } from "./board.ts";
import type { Event } from "./events.ts";
import { CITY_LOOK, LEGEND, REACH_COLORS, TITAN_LOOKS, TOWER_LOOKS } from "./looks.ts";
import { TITAN_NAMES } from "./names.ts";
import { requirePieceAt } from "./pieces.ts";
import type { ReadonlyState, ReadonlyTitan, ReadonlyTower, Tower } from "./state.ts";
import { BOARD, CITY_X, LANES, LAST_PHASE } from "./tables.ts";
import { reachOf } from "./towers.ts";

const CELL_WIDTH = 3;
const LISTED_TITANS = 10;

/** The block's height tells the bands apart where there is no colour. */
const HEALTH_BANDS: readonly { overPercent: number; color: Color; block: string }[] = [
  { overPercent: 80, color: "green", block: "█" },
  { overPercent: 60, color: "cyan", block: "▆" },
  { overPercent: 40, color: "yellow", block: "▄" },
  { overPercent: 20, color: "orange", block: "▂" },
];
const LOWEST_BAND = { color: "red", block: "_" } as const;

export function scene(state: ReadonlyState, _viewer: Viewer, events: readonly Event[]): Scene {
  const lanes = lanesOf(state);
  return {
    status: [
      `Phase ${state.phase}/${LAST_PHASE}  Round ${state.round}  `,
      { text: `Life ${state.life}`, color: state.life > 0 ? "green" : "red", bold: true },
      "  ",
      { text: `Money ${state.money}`, color: "yellow", bold: true },
      `  Waiting ${state.waiting}${state.bossWaiting ? " and the boss" : ""}`,
    ],
    grid: {
      ...BOARD,
      cellWidth: CELL_WIDTH,
      labels: true,
      terrain: [...SITES.map((site): Terrain => ({ ...site, color: "green" })), ...lanes.map(groundOf)],
      cells: [
        ...lanes.map(laneCell),
        ...LANES.map(
          (y): Cell => ({ x: CITY_X, y, ...CITY_LOOK, name: `The city, with ${state.life} life`, browserOnly: true }),
        ),
        ...events.flatMap(remainsOf),
        ...state.towers.map(towerCell),
        ...state.titans.map((titan) => ({
          ...titanCell(titan),
          id: `${titan.y}:${roundsWalked(state, events) - titan.x}`,
        })),
      ],
      arrows: arrowsOf(events, state),
      marks: events.flatMap((event) => marksOf(event, state)),
    },
    panels: [titanPanel(state), KEY],
    legend: LEGEND,
  };
}

export function reachMarks(kind: Tower["kind"], site: Point): Mark[] {
  return reachOf(kind, site).map((cell) => ({ ...cell, kind: "reach" }));
}

/** A cell of a lane, with the number of towers that reach it. */
type LaneCell = Point & { readonly towers: number };

function lanesOf({ towers }: ReadonlyState): LaneCell[] {
  const reached = towers.flatMap((tower) => reachOf(tower.kind, tower).map(cellIndex));
  return LANES.flatMap((y) =>
    Array.from({ length: BOARD.width }, (_, x) => {
      return { x, y, towers: reached.filter((index) => index === cellIndex({ x, y })).length };
    }),
  );
}

/** The terminal shows a plus for every tower that reaches it. */
function laneCell({ x, y, towers }: LaneCell): Cell {
  const pluses = "+".repeat(towers);
  const text = x === CITY_X ? `${pluses}#`.slice(-CELL_WIDTH).padStart(CELL_WIDTH, "#") : pluses.slice(0, CELL_WIDTH);
  return { x, y, text: text || " ", color: x === CITY_X ? "white" : "gray", terminalOnly: true };
}

function groundOf({ x, y, towers }: LaneCell): Terrain {
  const color = REACH_COLORS[Math.min(towers, REACH_COLORS.length - 1)];
  return { x, y, color, ...(towers > 0 && { name: `In reach of ${towers} ${towers === 1 ? "tower" : "towers"}` }) };
}

function towerCell({ kind, x, y, level }: ReadonlyTower): Cell {
  const look = TOWER_LOOKS[kind];
  const name = `Level ${level} ${kind} tower`;
  return { x, y, ...look, text: `${look.text}${level}`, bold: true, token: true, badge: String(level), name };
}

function titanCell({ kind, x, y, hp, maxHp }: ReadonlyTitan): Cell {
  const { color, block } = HEALTH_BANDS.find(({ overPercent }) => hp * 100 > overPercent * maxHp) ?? LOWEST_BAND;
  const { text, picture } = TITAN_LOOKS[kind];
  const health = { value: Math.max(0, hp), max: maxHp };
  return {
    x,
    y,
    text: `${text}${block}`,
    picture,
    color,
    bold: true,
    scale: 0.8,
    health,
    name: `The ${TITAN_NAMES[kind]}`,
  };
}

/** Every titan walks a cell a round, so this less its column stays the same, and with its lane is its identity. */
function roundsWalked({ round }: ReadonlyState, events: readonly Event[]): number {
  const has = (type: Event["type"]): boolean => events.some((event) => event.type === type);
  const hasWalked = has("titansAdvanced") || has("titanSpawned") || has("bossSpawned");
  return hasWalked && !has("roundEnded") ? round + 1 : round;
}

function remainsOf(event: Event): Cell[] {
  if (event.type !== "titanKilled") return [];
  const { x, y, reward } = event;
  const name = `A titan fell here, and paid ${reward}`;
  return [{ x, y, text: "†", picture: "death-skull", dim: true, scale: 0.6, name, browserOnly: true }];
}

/** Of the shots at one titan, the last bears the damage of all. */
function arrowsOf(events: readonly Event[], { towers }: ReadonlyState): Arrow[] {
  const hits = events.filter((event) => event.type === "titanHit");
  const shots = hits.map((hit): Arrow => {
    const alike = hits.filter((other) => cellIndex(other) === cellIndex(hit));
    const damage = alike.reduce((sum, { amount }) => sum + amount, 0);
    const { x, y } = towers[hit.tower];
    return {
      from: { x, y },
      to: { x: hit.x, y: hit.y },
      kind: "hit",
      ...(hit === alike.at(-1) && { text: `−${damage}` }),
    };
  });
  const blows = events
    .filter((event) => event.type === "cityDamaged")
    .map(({ x, y, amount }): Arrow => ({ from: { x: x - 1, y }, to: { x, y }, kind: "hit", text: `−${amount}` }));
  return [...shots, ...blows];
}

function marksOf(event: Event, { towers }: ReadonlyState): Mark[] {
  switch (event.type) {
    case "towerBuilt":
    case "towerUpgraded":
      return [...reachMarks(requirePieceAt(towers, event).kind, event), { x: event.x, y: event.y, kind: "actor" }];
    case "titanHit": {
      const { x, y } = towers[event.tower];
      return [
        { x, y, kind: "actor", terminalOnly: true },
        { x: event.x, y: event.y, kind: "target", terminalOnly: true },
      ];
    }
    case "cityDamaged":
      return [{ x: event.x, y: event.y, kind: "danger" }];
    default:
      return [];
  }
}

function titanPanel({ titans }: ReadonlyState): Panel {
  const lines = titans.slice(0, LISTED_TITANS).map((titan): Line => {
    const { x, y, color } = titanCell(titan);
    const hp = Math.max(0, titan.hp);
    const place = `${TITAN_LOOKS[titan.kind].text} ${x},${y}`.padEnd("t 10,1 ".length);
    return [{ text: place, color }, { value: hp, max: titan.maxHp, width: 5, color }, ` ${hp}/${titan.maxHp}`];
  });
  if (titans.length > LISTED_TITANS) lines.push(`and ${titans.length - LISTED_TITANS} more`);
  return { title: "Titans", lines: lines.length > 0 ? lines : ["None on the board"], terminalOnly: true };
}

const KEY: Panel = { title: "Key", terminalOnly: true, lines: ["A arrow  C cannon", "+ in reach  # city"] };
