import type { Context, DeepReadonly } from "@turnlog/engine";
import type { Event } from "./events.ts";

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
