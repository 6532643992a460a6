import type { Setup } from "./setup.ts";

/** Short matches that between them reach every option and every way to end. */
export const setups: readonly Setup[] = [
  { rounds: 5 },
  { size: 4, rounds: null, walls: "none" },
  { players: 3, size: 5, rounds: 6, order: [2, 0, 1] },
  { players: 8, size: 3, rounds: 10 },
  { players: 4, size: 20, rounds: 2 },
  { size: 5, rounds: 4, deploy: "manual" },
  { players: 3, size: 3, rounds: 6, deploy: "manual" },
  {
    players: 3,
    size: 4,
    units: [
      { owner: 0, preset: "hero", x: 0, y: 0, hp: 55.5 },
      { owner: 0, preset: "hero", x: 0, y: 1, hp: 120, movement: 0, items: ["bow", "spear"] },
      { owner: 0, preset: "cleric", x: 1, y: 0, hp: 30 },
      { owner: 1, preset: "lightSorcerer", x: 3, y: 0, hp: 90, items: ["light", "anima", "darkness"], equipped: null },
      { owner: 1, preset: "alpaca", x: 3, y: 1, hp: 0.1, items: ["anima", "axe", "staff", "sword"] },
      {
        owner: 2,
        preset: "archer",
        x: 2,
        y: 3,
        maxHp: 80,
        items: [{ kind: "bow", power: 15, minRange: 3, maxRange: 9 }],
      },
    ],
  },
];
