import { z } from "@turnlog/engine";
import type { State } from "./state.ts";
import { ARMOUR_NAMES, ARMOURS, CARTRIDGES, DEFAULT_TICKS, LIMITS, PLANE_START } from "./tables.ts";

export const Setup = z.strictObject({
  ticks: z
    .int()
    .min(1)
    .max(LIMITS.ticks)
    .nullable()
    .default(DEFAULT_TICKS)
    .describe("How long to survive. With none, the game is endless"),
  laser: z.boolean().default(true),
  armour: z.enum(ARMOUR_NAMES).default("standard"),
});

/** How a game of Asteroids starts. Every field is optional, and `ticks: null` makes it endless. */
export type Setup = z.input<typeof Setup>;

export function start({ ticks, laser, armour }: z.output<typeof Setup>): State {
  return {
    tick: 0,
    tickLimit: ticks,
    score: 0,
    survived: false,
    plane: { ...PLANE_START },
    armour,
    armours: {
      standard: { life: ARMOURS.standard.life, readyAt: 1 },
      gunner: { life: ARMOURS.gunner.life, readyAt: 1 },
      heavy: { life: ARMOURS.heavy.life, readyAt: 1 },
    },
    cartridge: "small",
    rounds: { small: CARTRIDGES.small.rounds, large: CARTRIDGES.large.rounds, medium: CARTRIDGES.medium.rounds },
    shieldUntil: 0,
    burstShots: [],
    bombAt: null,
    hasLaser: laser,
    warning: null,
    bullets: [],
    fallers: [],
    lastId: 0,
  };
}

export const setups: readonly Setup[] = [
  {},
  { ticks: 1 },
  { ticks: 42 },
  { ticks: 200, armour: "gunner" },
  { ticks: 200, armour: "heavy" },
  { ticks: 400, laser: false },
  { ticks: null, armour: "gunner" },
];
