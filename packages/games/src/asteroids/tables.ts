import type { Point, SeatStyle } from "@turnlog/engine";

export const BOARD = { width: 20, height: 15 };
export const PLANE_START = { x: 10, y: 12 };
export const TICK_MS = 100;
export const DEFAULT_TICKS = 1800;

export const DIRECTIONS = ["left", "right", "up", "down"] as const;
export const STEPS = { left: { x: -1, y: 0 }, right: { x: 1, y: 0 }, up: { x: 0, y: -1 }, down: { x: 0, y: 1 } };

/** Speeds are in sixtieths of a row a tick. */
export const PROGRESS_PER_ROW = 60;

export const CARTRIDGE_NAMES = ["small", "large", "medium"] as const;
export const CARTRIDGES = {
  small: { rounds: 30, damage: 1, speed: 20, next: "large" },
  large: { rounds: 10, damage: 3, speed: 12, next: "medium" },
  medium: { rounds: 20, damage: 2, speed: 16, next: "small" },
} as const;

export const MAX_LIFE = 5;
export const ARMOUR_NAMES = ["standard", "gunner", "heavy"] as const;
export const ARMOURS = {
  standard: { life: 3, ability: "shield", cooldown: 200 },
  gunner: { life: 3, ability: "burst", cooldown: 350 },
  heavy: { life: 5, ability: "bomb", cooldown: 500 },
} as const;

export const SHIELD_TICKS = 20;
export const BURST = { rounds: 10, delays: [1, 1, 1, 2, 3, 4, 5, 7, 9, 10] };
export const BOMB = { delay: 17, damage: 5 };
export const LASER = { every: 33, delay: 9, columns: 2, damage: 2 };
export const HIT_POINTS = 100;

export const ASTEROID_KINDS = ["smallAsteroid", "mediumAsteroid", "largeAsteroid"] as const;
export const SUPPLY_KINDS = [
  "repair",
  "smallAmmo",
  "largeAmmo",
  "mediumAmmo",
  "standardCrate",
  "gunnerCrate",
  "heavyCrate",
] as const;

export const FALLERS = {
  smallAsteroid: { type: "asteroid", life: 1, damage: 1, speed: 12, points: 100, weight: 1 },
  mediumAsteroid: { type: "asteroid", life: 2, damage: 1, speed: 12, points: 200, weight: 1 },
  largeAsteroid: { type: "asteroid", life: 3, damage: 1, speed: 9, points: 300, weight: 1 },
  repair: { type: "repair", heals: 1, life: 1, speed: 18, weight: 2 },
  smallAmmo: { type: "ammo", cartridge: "small", rounds: 10, life: 1, speed: 15, weight: 1 },
  largeAmmo: { type: "ammo", cartridge: "large", rounds: 5, life: 1, speed: 15, weight: 1 },
  mediumAmmo: { type: "ammo", cartridge: "medium", rounds: 4, life: 1, speed: 15, weight: 1 },
  standardCrate: { type: "crate", armour: "standard", life: 3, speed: 30, weight: 1 },
  gunnerCrate: { type: "crate", armour: "gunner", life: 3, speed: 30, weight: 1 },
  heavyCrate: { type: "crate", armour: "heavy", life: 3, speed: 30, weight: 1 },
} as const;

/** On ticks divisible by `every`, one of `kinds` is launched. */
export const LAUNCHES = [
  { every: 14, kinds: ASTEROID_KINDS },
  { every: 87, kinds: SUPPLY_KINDS },
];

/** The most that a setup may ask for. */
export const LIMITS = { ticks: 1_000_000 };

export function isOnBoard({ x, y }: Point): boolean {
  return x >= 0 && x < BOARD.width && y >= 0 && y < BOARD.height;
}

export function sameCell(a: Point, b: Point): boolean {
  return a.x === b.x && a.y === b.y;
}

export function distance(a: Point, b: Point): number {
  return Math.abs(a.x - b.x) + Math.abs(a.y - b.y);
}

type FallerKind = keyof typeof FALLERS;

export function isAsteroid({ kind }: { readonly kind: FallerKind }): boolean {
  return FALLERS[kind].type === "asteroid";
}

export const SEATS: readonly Required<SeatStyle>[] = [{ name: "Pilot", color: "cyan" }];

export const FALLER_NAMES: Record<FallerKind, string> = {
  smallAsteroid: "small asteroid",
  mediumAsteroid: "medium asteroid",
  largeAsteroid: "large asteroid",
  repair: "repair kit",
  smallAmmo: "box of small rounds",
  largeAmmo: "box of large rounds",
  mediumAmmo: "box of medium rounds",
  standardCrate: "standard crate",
  gunnerCrate: "gunner crate",
  heavyCrate: "heavy crate",
};

export function columnNames(columns: readonly number[]): string {
  return `${columns.length === 1 ? "column" : "columns"} ${columns.join(" and ")}`;
}
