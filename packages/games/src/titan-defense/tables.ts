import type { Point } from "@turnlog/engine";

export const BOARD = { width: 12, height: 4 };
export const SITE_ROWS: readonly number[] = [0, 3];
export const LANES: readonly number[] = [1, 2];
export const CITY_X = BOARD.width - 1;

export const START = { life: 400, money: 400 };
export const LAST_PHASE = 10;
export const PHASE_BONUS = 20;
export const TITANS_IN_PHASE = { min: 11, max: 15 };
export const SPAWN_CHANCE = 1 / 2;

export const TOWER_KINDS = ["arrow", "cannon"] as const;
export const MAX_LEVEL = 3;

/**
 * `prices` and `damage` go by level, from 1. `reach` lists cells in the order of aiming, as columns towards the city
 * and rows towards the lanes. `targets` is how many titans one shot can hit.
 */
export const TOWERS = {
  arrow: {
    prices: [70, 10, 15],
    damage: [25, 30, 35],
    targets: 1,
    reach: [
      { along: 1, across: 1 },
      { along: 0, across: 1 },
      { along: 0, across: 2 },
      { along: -1, across: 1 },
    ],
  },
  cannon: {
    prices: [90, 10, 15],
    damage: [15, 20, 25],
    targets: 3,
    reach: [
      { along: 1, across: 1 },
      { along: 0, across: 1 },
      { along: -1, across: 1 },
    ],
  },
};

export const VARIANT_NAMES = ["standard", "extended"] as const;
export const TITAN_KINDS = ["normal", "armoured", "regenerating", "brute", "boss"] as const;

/** A titan of phase 1. It gains a roll of up to `hpRoll` hp, and its variant's `growth` with every phase. */
export const FIRST_TITAN = { hp: 100, hpRoll: 100, damage: 10, reward: 15 };

export const VARIANTS = {
  standard: { growth: { hp: 20, damage: 2, reward: 2 }, hasBreeds: false, hasBoss: false },
  extended: { growth: { hp: 30, damage: 2, reward: 2 }, hasBreeds: true, hasBoss: true },
};

export const DIE_FACES = 6;
export const NORMAL = { kind: "normal", hpFactor: 1, damageFactor: 1, extraReward: 0 } as const;
export const BREEDS = [
  { face: 1, fromPhase: 3, kind: "armoured", hpFactor: 1, damageFactor: 1, extraReward: 5 },
  { face: 2, fromPhase: 5, kind: "regenerating", hpFactor: 1, damageFactor: 1, extraReward: 5 },
  { face: 3, fromPhase: 7, kind: "brute", hpFactor: 1.5, damageFactor: 2, extraReward: 10 },
] as const;
export const ARMOUR = 10;
export const REGENERATION = 20;
export const BOSS = { hp: 1100, damage: 400, reward: 0 };

/** The most that a setup may ask for. */
export const LIMITS = { amount: 1_000_000, waiting: 1000 };

/** Every cell on which a tower can stand. */
export const SITES: readonly Point[] = SITE_ROWS.flatMap((y) =>
  Array.from({ length: BOARD.width }, (_, x) => ({ x, y })),
);

export function isOnBoard({ x, y }: Point): boolean {
  return x >= 0 && x < BOARD.width && y >= 0 && y < BOARD.height;
}

export function isSite(cell: Point): boolean {
  return isOnBoard(cell) && SITE_ROWS.includes(cell.y);
}

/** A number of its own for each cell on the board. */
export function cellIndex({ x, y }: Point): number {
  return y * BOARD.width + x;
}
