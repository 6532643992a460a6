import type { Context, DeepReadonly } from "@turnlog/engine";
import type { Event } from "./events.ts";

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
