import type {
  Action,
  Cell,
  Controls,
  DeepReadonly,
  LegendEntry,
  Line,
  Mark,
  Panel,
  Point,
  Scene,
  Span,
  Viewer,
} from "@turnlog/engine";
import { isDestroyed, lifeOf } from "./plane.ts";
import type { Armour, Cartridge, Command, Event, Faller, ReadonlyFaller, ReadonlyState, State } from "./state.ts";
import {
  ARMOUR_NAMES,
  ARMOURS,
  ASTEROID_KINDS,
  BOARD,
  CARTRIDGE_NAMES,
  CARTRIDGES,
  columnNames,
  DIRECTIONS,
  FALLER_NAMES,
  FALLERS,
  MAX_LIFE,
  TICK_MS,
} from "./tables.ts";
import { ticksUntilReady } from "./weapons.ts";

export type Look = Span & Pick<Cell, "scale" | "badge" | "name">;

const BOLT = { path: "M12 0l3 6v14l-3 4-3-4V6z", size: 24 };
const BEAM = { path: "M7 0h10v24H7z", size: 24 };

const PLANE_LOOKS: Record<Armour, Look> = {
  standard: { text: "A", color: "cyan", bold: true, picture: "spaceship", scale: 1.2 },
  gunner: { text: "Y", color: "magenta", bold: true, picture: "starfighter", scale: 1.2 },
  heavy: { text: "W", color: "green", bold: true, picture: "interceptor-ship", scale: 1.2 },
};

const BULLET_LOOKS: Record<Cartridge, Look> = {
  small: { text: "'", color: "yellow", picture: BOLT, scale: 0.5, name: "A small bullet" },
  large: { text: "|", color: "yellow", picture: BOLT, scale: 1, name: "A large bullet" },
  medium: { text: ":", color: "yellow", picture: BOLT, scale: 0.75, name: "A medium bullet" },
};

const FALLER_LOOKS: Record<Faller["kind"], Look> = {
  smallAsteroid: { text: "o", color: "orange", picture: "asteroid", scale: 0.7 },
  mediumAsteroid: { text: "O", color: "orange", picture: "asteroid", scale: 0.95 },
  largeAsteroid: { text: "@", color: "orange", picture: "asteroid", scale: 1.2 },
  repair: { text: "+", color: "green", picture: "first-aid-kit" },
  smallAmmo: { text: "s", color: "yellow", picture: "ammo-box", badge: "S" },
  largeAmmo: { text: "l", color: "yellow", picture: "ammo-box", badge: "L" },
  mediumAmmo: { text: "m", color: "yellow", picture: "ammo-box", badge: "M" },
  standardCrate: { text: "S", color: PLANE_LOOKS.standard.color, picture: "wooden-crate", badge: "S" },
  gunnerCrate: { text: "G", color: PLANE_LOOKS.gunner.color, picture: "wooden-crate", badge: "G" },
  heavyCrate: { text: "H", color: PLANE_LOOKS.heavy.color, picture: "wooden-crate", badge: "H" },
};

/** In a browser the marks of danger say it. */
const WARNING_LOOK: Look = { text: "!", color: "red", terminalOnly: true };
const BEAM_LOOK: Look = { text: "#", color: "red", bold: true, picture: BEAM, scale: 1.02, name: "The laser" };
const EXPLOSION_LOOK: Look = {
  text: "*",
  color: "white",
  bold: true,
  picture: "spiky-explosion",
  scale: 1.3,
  name: "An explosion",
};
const WRECK_LOOK: Look = { text: "X", color: "red", bold: true, picture: "spiky-explosion", scale: 1.6 };

const LEGEND: readonly LegendEntry[] = [
  ...ARMOUR_NAMES.map((armour) => ({
    ...PLANE_LOOKS[armour],
    name: `Your plane in ${armour} armour, with a ${ARMOURS[armour].ability}`,
  })),
  { ...FALLER_LOOKS.largeAsteroid, name: "An asteroid: the larger, the tougher" },
  { ...FALLER_LOOKS.repair, name: `A ${FALLER_NAMES.repair}` },
  { ...FALLER_LOOKS.smallAmmo, name: "Small, medium or large rounds" },
  { ...FALLER_LOOKS.standardCrate, name: "Standard, gunner or heavy armour" },
];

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

function armourPanel(state: ReadonlyState): Panel {
  const lines = ARMOUR_NAMES.map((armour): Line => {
    const { life } = state.armours[armour];
    const wait = ticksUntilReady(state, armour);
    return [
      ...choice(armour === state.armour, PLANE_LOOKS[armour], armour, "standard".length),
      { value: life, max: MAX_LIFE, width: MAX_LIFE },
      ` ${life} ${ARMOURS[armour].ability} ${wait === 0 ? "ready" : wait}`,
    ];
  });
  return { title: "Armour", lines };
}

function cartridgePanel(state: ReadonlyState): Panel {
  const lines = CARTRIDGE_NAMES.map((cartridge): Line => {
    const rounds = state.rounds[cartridge];
    return [
      ...choice(cartridge === state.cartridge, BULLET_LOOKS[cartridge], cartridge, "medium".length),
      { text: `${rounds}`.padStart(2), color: rounds === 0 ? "red" : "white" },
      { text: ` rounds, damage ${CARTRIDGES[cartridge].damage}`, dim: true },
    ];
  });
  return { title: "Cartridges", lines };
}

function choice(isChosen: boolean, look: Span, name: string, width: number): (string | Span)[] {
  return [isChosen ? ">" : " ", look, { text: ` ${name.padEnd(width)} `, bold: isChosen }];
}

function key(kinds: readonly Faller["kind"][], meaning: string): (string | Span)[] {
  return [...kinds.map((kind) => FALLER_LOOKS[kind]), ` ${meaning}  `];
}

const KEY: Panel = {
  title: "Key",
  terminalOnly: true,
  lines: [
    [...key(ASTEROID_KINDS, "asteroids"), ...key(["repair"], "repair")],
    [
      ...key(["smallAmmo", "largeAmmo", "mediumAmmo"], "rounds"),
      ...key(["standardCrate", "gunnerCrate", "heavyCrate"], "armour"),
    ],
  ],
};

export const controls: Controls<State, Command> = {
  prompt: ({ view }) => ({
    actions: [
      ...DIRECTIONS.map(
        (direction): Action<Command> => ({ key: direction, label: "move", command: { type: "move", direction } }),
      ),
      { key: "space", label: "shoot", command: { type: "shoot" } },
      { key: "q", label: "switch ammo", command: { type: "switchAmmo" } },
      { key: "r", label: ARMOURS[view.armour].ability, command: { type: "useAbility" } },
    ],
  }),
  clock: { ms: TICK_MS, command: { type: "wait" }, realTime: true },
};
