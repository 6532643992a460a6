import type { Cell, DeepReadonly, Line, Mark, Point, Scene, Span, Viewer } from "turnlog";
import type { Event } from "./events.ts";
import {
  BEAM_LOOK,
  BULLET_LOOKS,
  EXPLOSION_LOOK,
  FALLER_LOOKS,
  PLANE_LOOKS,
  WARNING_LOOK,
  WRECK_LOOK,
} from "./looks.ts";
import { columnNames } from "./names.ts";
import { armourPanel, cartridgePanel, LEGEND } from "./panels.ts";
import { isDestroyed } from "./plane.ts";
import type { ReadonlyState } from "./state.ts";
import { BOARD, FALLERS } from "./tables.ts";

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
      focus: state.plane,
      cells: [
        ...warned.map((cell) => draw(cell, WARNING_LOOK)),
        ...struck.map((cell) => draw(cell, BEAM_LOOK)),
        ...explosions.map((cell) => draw(cell, EXPLOSION_LOOK)),
        ...state.bullets.map((bullet) => draw(bullet, BULLET_LOOKS[bullet.cartridge])),
        ...state.fallers.map((faller) =>
          draw(faller, { ...FALLER_LOOKS[faller.kind], bold: faller.life === FALLERS[faller.kind].life }),
        ),
        draw(state.plane, isDestroyed(state) ? WRECK_LOOK : PLANE_LOOKS[state.armour]),
      ],
      marks: [
        ...marked("danger", [...warned, ...struck]),
        ...marked("actor", state.tick < state.shieldUntil ? [state.plane] : []),
        ...marked("target", isHurt ? [...hits, state.plane] : hits),
      ],
    },
    panels: [armourPanel(state), cartridgePanel(state), LEGEND],
  };
}

function statusOf({ tick, tickLimit, score, warning, shieldUntil, burstShots, bombAt }: ReadonlyState): Line {
  const notices: Span[] = [];
  if (warning) {
    notices.push({
      text: `  Laser in ${warning.strikesAt - tick}: ${columnNames(warning.columns)}`,
      color: "red",
      bold: true,
    });
  }
  if (tick < shieldUntil) notices.push({ text: `  Shield ${shieldUntil - tick}`, color: PLANE_LOOKS.standard.color });
  if (burstShots.length > 0) notices.push({ text: `  Burst ${burstShots.length}`, color: PLANE_LOOKS.gunner.color });
  if (bombAt !== null) notices.push({ text: `  Bomb in ${bombAt - tick}`, color: PLANE_LOOKS.heavy.color });
  return [
    `Tick ${tick}${tickLimit === null ? "" : `/${tickLimit}`}  `,
    { text: `Score ${score}`, bold: true },
    ...notices,
  ];
}

function cellsIn(columns: readonly number[]): Point[] {
  return columns.flatMap((x) => Array.from({ length: BOARD.height }, (_, y) => ({ x, y })));
}

function draw({ x, y }: Point, look: Span): Cell {
  return { x, y, ...look };
}

function marked(kind: Mark["kind"], cells: readonly Point[]): Mark[] {
  return cells.map(({ x, y }) => ({ x, y, kind }));
}
