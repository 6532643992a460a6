import { SITES } from "./board.ts";
import type { Setup } from "./setup.ts";
import { LAST_PHASE, MAX_LEVEL, TITAN_KINDS } from "./tables.ts";

export const setups: readonly Setup[] = [
  {},
  { variant: "extended" },
  { life: 15, money: 0 },
  { money: 79, waiting: 1 },
  { phase: LAST_PHASE - 1, money: 3000, waiting: 0 },
  { variant: "extended", phase: LAST_PHASE, money: 2000, waiting: 3 },
  {
    phase: LAST_PHASE,
    towers: SITES.map(({ x, y }) => ({ kind: x % 2 === 0 ? "cannon" : "arrow", x, y, level: MAX_LEVEL })),
  },
  {
    variant: "extended",
    phase: 7,
    life: 60,
    towers: [
      { kind: "cannon", x: 11, y: 0, level: 2 },
      { kind: "arrow", x: 0, y: 3 },
    ],
    titans: TITAN_KINDS.map((kind, index) => ({
      kind,
      x: 10 - index,
      y: 1,
      hp: 30,
      maxHp: 120,
      damage: 25,
      reward: 9,
    })),
  },
];
