import { type Context, type DeepReadonly, z } from "@turnlog/engine";
import { TITAN_KINDS, TOWER_KINDS } from "./tables.ts";

/** A tower. Its site identifies it. */
export interface Tower {
  /** An arrow hits one titan, and a cannon three. */
  kind: "arrow" | "cannon";
  /** Its column, from 0 at the left. */
  x: number;
  /** Its row, from 0 at the top. */
  y: number;
  /** From 1 to 3. */
  level: number;
}

/** A titan on the board. No two share a cell, so its cell identifies it. */
export interface Titan {
  /** Only the extended variant spawns any but `normal`. */
  kind: "normal" | "armoured" | "regenerating" | "brute" | "boss";
  /** Its column, from 0 at the left. */
  x: number;
  /** Its row, from 0 at the top. */
  y: number;
  /** It dies when a round ends with this at 0 or less. */
  hp: number;
  /** What it spawned with. */
  maxHp: number;
  /** The life that it takes if it reaches the city. */
  damage: number;
  /** The money that it pays when killed. */
  reward: number;
}

/** A game of Titan Defense. */
export interface State {
  /** `extended` adds the kinds of titan and the boss. */
  variant: "standard" | "extended";
  /** The city's life, which is also the score. */
  life: number;
  /** What there is to spend on towers. */
  money: number;
  /** From 1 to 10. */
  phase: number;
  /** How many rounds have been played, in all phases. */
  round: number;
  /** The titans yet to spawn in this phase, apart from the boss. */
  waiting: number;
  /** Whether the boss is yet to spawn in this phase. */
  bossWaiting: boolean;
  /** Whether waiting titans are certain to spawn in the next round. */
  spawnCertain: boolean;
  /** Whether the last phase has been cleared. */
  won: boolean;
  /** In build order. */
  towers: Tower[];
  /** Oldest first. */
  titans: Titan[];
}

// As the rules see them.
export type ReadonlyState = DeepReadonly<State>;
export type ReadonlyTower = DeepReadonly<Tower>;
export type ReadonlyTitan = DeepReadonly<Titan>;
export type Turn = Context<State, Event>;

export const Command = z.discriminatedUnion("type", [
  z.strictObject({ type: z.literal("buildTower"), kind: z.enum(TOWER_KINDS), x: z.int(), y: z.int() }),
  z.strictObject({ type: z.literal("upgradeTower"), x: z.int(), y: z.int() }),
  z.strictObject({ type: z.literal("endTurn") }),
]);

/** What the player of Titan Defense can do: build, upgrade, or end the turn, which plays a round. */
export type Command = z.infer<typeof Command>;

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
