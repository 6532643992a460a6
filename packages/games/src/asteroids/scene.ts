import type { Cell, DeepReadonly, Line, Mark, Point, Scene, Span, Viewer } from "@turnlog/engine";
import type { Event } from "./events.ts";
import {
  BEAM_LOOK,
  BULLET_LOOKS,
  EXPLOSION_LOOK,
  FALLER_LOOKS,
  LEGEND,
  type Look,
  PLANE_LOOKS,
  WARNING_LOOK,
  WRECK_LOOK,
} from "./looks.ts";
import { columnNames, FALLER_NAMES } from "./names.ts";
import { armourPanel, cartridgePanel, KEY } from "./panels.ts";
import { isDestroyed, lifeOf } from "./plane.ts";
import type { ReadonlyFaller, ReadonlyState } from "./state.ts";
import { BOARD, FALLERS, MAX_LIFE } from "./tables.ts";

export function scene(state: ReadonlyState, _viewer: Viewer, events: readonly DeepReadonly<Event>[]): Scene {
  const warned = cellsIn(state.warning?.columns ?? []);
  const struck = cellsIn(events.flatMap((event) => (event.type === "laserStruck" ? event.columns : [])));
  const explosions = events.filter((event) => event.type === "fallerDestroyed");
  const hits = events.filter((event) => event.type === "bulletHit");
  const isHurt = events.some((event) => event.type === "planeDamaged");
  return {
    status: statusOf(state),
    grid: {
      ...BOARD,
      empty: " ",
      surface: "space",
      focus: state.plane,
      cells: [
        ...warned.map((cell) => draw(cell, WARNING_LOOK)),
        ...struck.map((cell) => draw(cell, BEAM_LOOK)),
        ...explosions.map((cell) => draw(cell, EXPLOSION_LOOK)),
        ...state.bullets.map((bullet) => ({ ...draw(bullet, BULLET_LOOKS[bullet.cartridge]), id: bullet.id })),
        ...state.fallers.map(fallerCell),
        planeCell(state),
      ],
      marks: [
        ...marked("danger", [...warned, ...struck]),
        ...marked("actor", state.tick < state.shieldUntil ? [state.plane] : []),
        ...marked("target", isHurt ? [...hits, state.plane] : hits),
      ],
    },
    panels: [armourPanel(state), cartridgePanel(state), KEY],
    legend: LEGEND,
  };
}

function fallerCell(faller: ReadonlyFaller): Cell {
  const { id, kind, life } = faller;
  const max = FALLERS[kind].life;
  const cell = { ...draw(faller, FALLER_LOOKS[kind]), id, name: `A ${FALLER_NAMES[kind]}`, bold: life === max };
  return life === max ? cell : { ...cell, health: { value: Math.max(0, life), max } };
}

function planeCell(state: ReadonlyState): Cell {
  const { plane, armour } = state;
  if (isDestroyed(state)) return { ...draw(plane, WRECK_LOOK), name: "The wreck of the plane" };
  const health = { value: lifeOf(state), max: MAX_LIFE };
  return { ...draw(plane, PLANE_LOOKS[armour]), id: "plane", name: `The plane, in ${armour} armour`, health };
}

function statusOf(state: ReadonlyState): Line {
  const { tick, tickLimit, score, warning, shieldUntil, burstShots, bombAt, cartridge, rounds } = state;
  const notices: Span[] = [];
  if (warning) {
    const alarm = { color: "red", bold: true } as const;
    notices.push({ ...alarm, text: `  Laser in ${warning.strikesAt - tick}` });
    notices.push({ ...alarm, text: `: ${columnNames(warning.columns)}`, terminalOnly: true });
  }
  if (tick < shieldUntil) notices.push({ text: `  Shield ${shieldUntil - tick}`, color: PLANE_LOOKS.standard.color });
  if (burstShots.length > 0) notices.push({ text: `  Burst ${burstShots.length}`, color: PLANE_LOOKS.gunner.color });
  if (bombAt !== null) notices.push({ text: `  Bomb in ${bombAt - tick}`, color: PLANE_LOOKS.heavy.color });
  return [
    `Tick ${tick}${tickLimit === null ? "" : `/${tickLimit}`}  `,
    { text: `Score ${score}`, bold: true },
    // A phone has the panels out of sight.
    { text: `  Life ${lifeOf(state)}  Ammo ${rounds[cartridge]}`, browserOnly: true },
    ...notices,
  ];
}

function cellsIn(columns: readonly number[]): Point[] {
  return columns.flatMap((x) => Array.from({ length: BOARD.height }, (_, y) => ({ x, y })));
}

function draw({ x, y }: Point, look: Look): Cell {
  return { x, y, ...look };
}

function marked(kind: Mark["kind"], cells: readonly Point[]): Mark[] {
  return cells.map(({ x, y }) => ({ x, y, kind }));
}
