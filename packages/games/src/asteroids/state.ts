import type { Context, DeepReadonly } from "@turnlog/engine";
import { z } from "@turnlog/engine";
import { ARMOUR_NAMES, ASTEROID_KINDS, CARTRIDGE_NAMES, DIRECTIONS, SUPPLY_KINDS } from "./tables.ts";

/** A kind of ammunition. */
export type Cartridge = "small" | "large" | "medium";

/** An armour. Each has its own life and ability. */
export type Armour = "standard" | "gunner" | "heavy";

/** A bullet on its way up. */
export interface Bullet {
  /** What events call it. */
  id: number;
  /** What it was fired from. */
  cartridge: Cartridge;
  /** Its column, from 0 at the left. */
  x: number;
  /** Its row, from 0 at the top. */
  y: number;
  /** The tick on which it was fired. With its speed, this says when it moves. */
  firedAt: number;
}

/** An asteroid or a supply on its way down. */
export interface Faller {
  /** What events call it. */
  id: number;
  /** An asteroid of some size, or a supply. */
  kind: `${Cartridge}Asteroid` | "repair" | `${Cartridge}Ammo` | `${Armour}Crate`;
  /** Its column, from 0 at the left. */
  x: number;
  /** Its row, from 0 at the top. */
  y: number;
  /** The damage that it can still take. */
  life: number;
  /** The tick on which it was launched. With its speed, this says when it moves. */
  launchedAt: number;
}

/** A game of Asteroids. */
export interface State {
  /** The last tick played; 0 at the start. */
  tick: number;
  /** The tick to last until, or `null` in an endless game. */
  tickLimit: number | null;
  /** The points so far. */
  score: number;
  /** Whether the plane has lasted to the limit. */
  survived: boolean;
  /** The plane's cell. */
  plane: { x: number; y: number };
  /** The armour being worn. */
  armour: Armour;
  /** Each armour's life, and the first tick on which its ability can be used. */
  armours: Record<Armour, { life: number; readyAt: number }>;
  /** The selected cartridge. */
  cartridge: Cartridge;
  /** What is left in each cartridge. */
  rounds: Record<Cartridge, number>;
  /** The last tick that the latest shield covers; 0 if there has been none. */
  shieldUntil: number;
  /** The tick of each burst shot still to come. */
  burstShots: number[];
  /** The tick on which an armed bomb goes off. */
  bombAt: number | null;
  /** Whether the game has a laser. */
  hasLaser: boolean;
  /** The columns that the laser is about to strike, and when. */
  warning: { columns: number[]; strikesAt: number } | null;
  /** Oldest first. */
  bullets: Bullet[];
  /** Oldest first. */
  fallers: Faller[];
  /** The highest id given to a bullet or a faller so far. */
  lastId: number;
}

// As the rules see them.
export type ReadonlyState = DeepReadonly<State>;
export type ReadonlyBullet = DeepReadonly<Bullet>;
export type ReadonlyFaller = DeepReadonly<Faller>;
export type Turn = Context<State, Event>;

export const Command = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("move"), direction: z.enum(DIRECTIONS) }),
  z.strictObject({ type: z.literal("shoot") }),
  z.strictObject({ type: z.literal("switchAmmo") }),
  z.strictObject({ type: z.literal("useAbility") }),
  z.strictObject({ type: z.literal("wait") }),
]);

/** What the pilot of Asteroids does with one tick. */
export type Command = z.infer<typeof Command>;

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
