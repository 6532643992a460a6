import { z } from "@turnlog/engine";
import { ARMOUR_NAMES, ASTEROID_KINDS, CARTRIDGE_NAMES, SUPPLY_KINDS } from "./tables.ts";

const id = z.int();
const cell = { x: z.int(), y: z.int() };
const cartridge = z.enum(CARTRIDGE_NAMES);
const kind = z.enum([...ASTEROID_KINDS, ...SUPPLY_KINDS]);

export const Event = z.discriminatedUnion("type", [
  z.object({ type: z.literal("tickBegan"), tick: z.int() }),
  z.object({ type: z.literal("planeMoved"), ...cell }),
  z.object({ type: z.literal("ammoSwitched"), cartridge }),
  z.object({ type: z.literal("bulletFired"), id, cartridge, ...cell, rounds: z.int() }),
  z.object({ type: z.literal("shieldRaised"), until: z.int(), readyAt: z.int() }),
  z.object({ type: z.literal("burstBegan"), shots: z.array(z.int()), readyAt: z.int() }),
  z.object({ type: z.literal("burstShotSpent") }),
  z.object({ type: z.literal("bombArmed"), explodesAt: z.int(), readyAt: z.int() }),
  z.object({ type: z.literal("bombExploded") }),
  z.object({ type: z.literal("laserAimed"), columns: z.array(z.int()), strikesAt: z.int() }),
  z.object({ type: z.literal("laserStruck"), columns: z.array(z.int()) }),
  z.object({ type: z.literal("bulletRose"), id, y: z.int() }),
  z.object({ type: z.literal("bulletLeft"), id }),
  z.object({ type: z.literal("bulletHit"), id, target: id, ...cell, points: z.int(), score: z.int() }),
  z.object({ type: z.literal("fallerLaunched"), id, kind, x: z.int(), life: z.int() }),
  z.object({ type: z.literal("fallerFell"), id, y: z.int() }),
  z.object({ type: z.literal("fallerLeft"), id }),
  z.object({ type: z.literal("fallerDamaged"), id, life: z.int() }),
  z.object({
    type: z.literal("fallerDestroyed"),
    id,
    by: z.enum(["bullet", "bomb", "plane"]),
    ...cell,
    points: z.int(),
    score: z.int(),
  }),
  z.object({ type: z.literal("supplyCollected"), id }),
  z.object({ type: z.literal("ammoGained"), cartridge, amount: z.int(), rounds: z.int() }),
  z.object({ type: z.literal("armourChanged"), armour: z.enum(ARMOUR_NAMES) }),
  z.object({ type: z.literal("planeRepaired"), life: z.int() }),
  z.object({ type: z.literal("planeDamaged"), amount: z.int(), life: z.int() }),
  z.object({ type: z.literal("damageBlocked"), amount: z.int() }),
  z.object({ type: z.literal("planeSurvived") }),
]);

/** What can happen in Asteroids. `id` names a bullet or a faller; `life` and `readyAt` of the plane are the worn armour's. */
export type Event = z.infer<typeof Event>;
