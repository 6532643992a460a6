import type { Setup } from "./setup.ts";

export const setups: readonly Setup[] = [
  {},
  { ticks: 1 },
  { ticks: 42 },
  { ticks: 200, armour: "gunner" },
  { ticks: 200, armour: "heavy" },
  { ticks: 400, laser: false },
  { ticks: null, armour: "gunner" },
];
