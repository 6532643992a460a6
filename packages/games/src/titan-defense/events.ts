import { z } from "@turnlog/engine";
import { TITAN_KINDS, TOWER_KINDS } from "./tables.ts";

const cell = { x: z.int(), y: z.int() };
const purchase = { price: z.int(), money: z.int() };
const newcomer = { y: z.int(), hp: z.int(), damage: z.int(), reward: z.int() };

export const Event = z.discriminatedUnion("type", [
  z.object({ type: z.literal("towerBuilt"), kind: z.enum(TOWER_KINDS), ...cell, ...purchase }),
  z.object({ type: z.literal("towerUpgraded"), ...cell, level: z.int(), ...purchase }),
  z.object({ type: z.literal("titansAdvanced") }),
  z.object({ type: z.literal("titanHealed"), ...cell, amount: z.int(), hp: z.int() }),
  z.object({ type: z.literal("titanSpawned"), kind: z.enum(TITAN_KINDS), ...newcomer, waiting: z.int() }),
  z.object({ type: z.literal("bossSpawned"), ...newcomer }),
  z.object({ type: z.literal("spawnSkipped") }),
  z.object({ type: z.literal("titanHit"), tower: z.int(), ...cell, amount: z.int(), hp: z.int() }),
  z.object({ type: z.literal("titanKilled"), ...cell, reward: z.int(), money: z.int() }),
  z.object({ type: z.literal("cityDamaged"), ...cell, amount: z.int(), life: z.int() }),
  z.object({ type: z.literal("phaseCleared"), bonus: z.int(), money: z.int() }),
  z.object({ type: z.literal("phaseBegan"), phase: z.int(), waiting: z.int(), bossWaiting: z.boolean() }),
  z.object({ type: z.literal("citySaved") }),
  z.object({ type: z.literal("roundEnded"), round: z.int() }),
]);

/** What can happen in Titan Defense. `x` and `y` name a tower or a titan; `tower` is an index in build order. */
export type Event = z.infer<typeof Event>;
