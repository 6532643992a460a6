import type {
  Action,
  Arrow,
  Cell,
  Color,
  Controls,
  LegendEntry,
  Line,
  Mark,
  Panel,
  Picture,
  Point,
  Prompt,
  Scene,
  Terrain,
  Viewer,
} from "@turnlog/engine";
import { pieceAt, requirePieceAt } from "./reduce.ts";
import { TITAN_NAMES, titanName } from "./sentences.ts";
import type { Command, Event, ReadonlyState, ReadonlyTitan, ReadonlyTower, State, Titan, Tower } from "./state.ts";
import {
  ARMOUR,
  BOARD,
  CITY_X,
  cellIndex,
  isSite,
  LANES,
  LAST_PHASE,
  MAX_LEVEL,
  REGENERATION,
  SITE_ROWS,
  SITES,
  TOWER_KINDS,
} from "./tables.ts";
import { damageOf, priceOf, reachOf } from "./towers.ts";

interface Look {
  readonly text: string;
  readonly picture: Picture;
}

const TOWER_LOOKS: Readonly<Record<Tower["kind"], Look & { color: Color }>> = {
  arrow: { text: "A", picture: "stone-tower", color: "blue" },
  cannon: { text: "C", picture: "cannon", color: "magenta" },
};

const TITAN_LOOKS: Readonly<Record<Titan["kind"], Look>> = {
  normal: { text: "t", picture: "ogre" },
  armoured: { text: "a", picture: "visored-helm" },
  regenerating: { text: "r", picture: "troll" },
  brute: { text: "b", picture: "rock-golem" },
  boss: { text: "B", picture: "crowned-skull" },
};

const CITY_LOOK: Look = { text: "#", picture: "village" };

/** The ground of a lane, by how many towers reach it. The last is for any more. */
const REACH_COLORS: readonly Color[] = ["gray", "yellow", "orange", "red"];

const LEGEND: readonly LegendEntry[] = [
  { ...TOWER_LOOKS.arrow, name: "Arrow tower, with its level" },
  { ...TOWER_LOOKS.cannon, name: "Cannon, with its level" },
  { ...TITAN_LOOKS.normal, name: "Titan" },
  { ...TITAN_LOOKS.armoured, name: `Armoured titan: takes ${ARMOUR} less from a hit` },
  { ...TITAN_LOOKS.regenerating, name: `Regenerating titan: heals ${REGENERATION} a round` },
  { ...TITAN_LOOKS.brute, name: "Brute: tougher, and twice as harmful" },
  { ...TITAN_LOOKS.boss, name: "The boss" },
  { ...CITY_LOOK, name: "The city" },
  {
    text: "+",
    picture: "square",
    color: REACH_COLORS[1],
    name: "In one tower's reach; orange in two's, and red in more",
  },
];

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

function reachMarks(kind: Tower["kind"], site: Point): Mark[] {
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

const BUILD_KEYS: Record<Tower["kind"], string> = { arrow: "a", cannon: "c" };
const PLAY_ROUND: Action<Command> = { key: "space", label: "play round", command: { type: "endTurn" } };

export const controls: Controls<State, Command> = {
  cursor: ({ towers }) => {
    const { x, y } = towers.at(-1) ?? { x: BOARD.width / 2, y: 0 };
    return { x, y };
  },
  prompt({ view, cursor }) {
    const tower = pieceAt(view.towers, cursor);
    const prompt = tower ? onTower(tower) : onFreeCell(view, cursor);
    const otherSide = { x: cursor.x, y: SITE_ROWS[cursor.y === SITE_ROWS[0] ? 1 : 0] };
    return {
      ...prompt,
      actions: [...prompt.actions, PLAY_ROUND, { key: "tab", label: "other side", cursor: otherSide, keyOnly: true }],
    };
  },
  clock: { ms: 400, command: { type: "endTurn" } },
};

function onTower(tower: ReadonlyTower): Prompt<Command> {
  const { kind, x, y, level } = tower;
  const now = `Level ${level} ${kind} tower: ${damageOf(kind, level)} damage.`;
  const marks = reachMarks(kind, tower);
  const upgrade = { key: "enter", command: { type: "upgradeTower", x, y } } as const;
  if (level === MAX_LEVEL)
    return { text: `${now} It is fully upgraded.`, marks, actions: [{ ...upgrade, label: "upgrade" }] };
  const price = priceOf(kind, level + 1);
  return {
    text: `${now} Level ${level + 1} deals ${damageOf(kind, level + 1)} and costs ${price}.`,
    marks,
    actions: [{ ...upgrade, label: `upgrade (${price})` }],
  };
}

/** The build keys are offered in a lane too, so that pressing one there is answered with the reason. */
function onFreeCell(state: ReadonlyState, cell: Point): Prompt<Command> {
  const actions = TOWER_KINDS.map(
    (kind): Action<Command> => ({
      key: BUILD_KEYS[kind],
      label: `${kind} (${priceOf(kind, 1)})`,
      command: { type: "buildTower", kind, x: cell.x, y: cell.y },
    }),
  );
  if (!isSite(cell)) return { text: aboutLane(state, cell), actions };
  const [arrow, cannon] = TOWER_KINDS.map((kind) => damageOf(kind, 1));
  return {
    text: `Arrow: ${arrow} damage to one titan on any marked cell. Cannon: ${cannon} to all on the three cells beside it.`,
    marks: [...reachMarks("arrow", cell), ...reachOf("cannon", cell).map((hit): Mark => ({ ...hit, kind: "target" }))],
    actions,
  };
}

function aboutLane(state: ReadonlyState, cell: Point): string {
  const titan = pieceAt(state.titans, cell);
  if (!titan) return `Towers stand in rows ${SITE_ROWS.join(" and ")}.`;
  return `The ${titanName(state, cell)}: ${titan.hp}/${titan.maxHp} hp, damage ${titan.damage}, reward ${titan.reward}.`;
}
