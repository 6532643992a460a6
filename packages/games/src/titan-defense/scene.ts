import type { Cell, Color, Line, Mark, Panel, Point, Scene, Viewer } from "turnlog";
import { cellIndex } from "./board.ts";
import type { Event } from "./events.ts";
import { requirePieceAt } from "./pieces.ts";
import type { ReadonlyState, ReadonlyTitan, ReadonlyTower, Titan, Tower } from "./state.ts";
import { BOARD, CITY_X, LANES, LAST_PHASE } from "./tables.ts";
import { reachOf } from "./towers.ts";

const CELL_WIDTH = 3;
const LISTED_TITANS = 10;

const TOWER_LOOKS: Record<Tower["kind"], { letter: string; color: Color }> = {
  arrow: { letter: "A", color: "blue" },
  cannon: { letter: "C", color: "magenta" },
};
const TITAN_LETTERS: Record<Titan["kind"], string> = {
  normal: "t",
  armoured: "a",
  regenerating: "r",
  brute: "b",
  boss: "B",
};

/** The block's height tells the bands apart where there is no colour. */
const HEALTH_BANDS: readonly { overPercent: number; color: Color; block: string }[] = [
  { overPercent: 80, color: "green", block: "█" },
  { overPercent: 60, color: "cyan", block: "▆" },
  { overPercent: 40, color: "yellow", block: "▄" },
  { overPercent: 20, color: "orange", block: "▂" },
];
const LOWEST_BAND = { color: "red", block: "_" } as const;

export function scene(state: ReadonlyState, _viewer: Viewer, events: readonly Event[]): Scene {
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
      cells: [...groundCells(state), ...state.towers.map(towerCell), ...state.titans.map(titanCell)],
      marks: events.flatMap((event) => marksOf(event, state)),
    },
    panels: [titanPanel(state), LEGEND],
  };
}

export function reachMarks(kind: Tower["kind"], site: Point): Mark[] {
  return reachOf(kind, site).map((cell) => ({ ...cell, kind: "reach" }));
}

/** Each lane cell shows a plus for every tower that reaches it. */
function groundCells({ towers }: ReadonlyState): Cell[] {
  const reached = towers.flatMap((tower) => reachOf(tower.kind, tower).map(cellIndex));
  return LANES.flatMap((y) =>
    Array.from({ length: BOARD.width }, (_, x): Cell => {
      const pluses = "+".repeat(reached.filter((index) => index === cellIndex({ x, y })).length);
      if (x === CITY_X)
        return { x, y, text: `${pluses}#`.slice(-CELL_WIDTH).padStart(CELL_WIDTH, "#"), color: "white" };
      return { x, y, text: pluses.slice(0, CELL_WIDTH) || " ", color: "gray" };
    }),
  );
}

function towerCell({ kind, x, y, level }: ReadonlyTower): Cell {
  const { letter, color } = TOWER_LOOKS[kind];
  return { x, y, text: `${letter}${level}`, color, bold: true };
}

function titanCell({ kind, x, y, hp, maxHp }: ReadonlyTitan): Cell {
  const { color, block } = HEALTH_BANDS.find(({ overPercent }) => hp * 100 > overPercent * maxHp) ?? LOWEST_BAND;
  return { x, y, text: `${TITAN_LETTERS[kind]}${block}`, color, bold: true };
}

function marksOf(event: Event, { towers }: ReadonlyState): Mark[] {
  switch (event.type) {
    case "towerBuilt":
    case "towerUpgraded":
      return [...reachMarks(requirePieceAt(towers, event).kind, event), { x: event.x, y: event.y, kind: "actor" }];
    case "titanHit": {
      const { x, y } = towers[event.tower];
      return [
        { x, y, kind: "actor" },
        { x: event.x, y: event.y, kind: "target" },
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
    const place = `${TITAN_LETTERS[titan.kind]} ${x},${y}`.padEnd("t 10,1 ".length);
    return [{ text: place, color }, { value: hp, max: titan.maxHp, width: 5, color }, ` ${hp}/${titan.maxHp}`];
  });
  if (titans.length > LISTED_TITANS) lines.push(`and ${titans.length - LISTED_TITANS} more`);
  return { title: "Titans", lines: lines.length > 0 ? lines : ["None on the board"] };
}

const LEGEND: Panel = { title: "Key", lines: ["A arrow  C cannon", "+ in reach  # city"] };
