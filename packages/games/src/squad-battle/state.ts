import type { Context, DeepReadonly } from "@turnlog/engine";
import type { Deed, Event } from "./events.ts";

/** A fighter, or its corpse. */
export interface Unit {
  /** Its index in `units`. */
  id: number;
  /** Its seat: 0 is Blue, 1 is Green. */
  side: number;
  /** Its place in its squad. */
  slot: number;
  /** Each side has its own shooter, infantry and mage; both have peasants. */
  class: "sniper" | "robber" | "monk" | "crossbowman" | "spearman" | "wizard" | "peasant";
  /** Drawn at the start; no two in a battle are alike. */
  name: string;
  /** Its column, from 0 at the left. */
  x: number;
  /** Its row, from 0 at the top. */
  y: number;
  /** 0 for a corpse. */
  health: number;
  /** Rolled at the start. */
  maxHealth: number;
  /** The strength of its blows, or of its healing. */
  power: number;
  /** Its knack for critical hits and for dodging. */
  agility: number;
  /** 1, and one more for each kill. */
  level: number;
  /** A shooter's arrows; 0 for others. */
  arrows: number;
  /** The arrows in a peasant's bag, or `null` if it is endless; 0 for others. */
  bag: number | null;
  /** A mage's mana; 0 for others. */
  mana: number;
  /** The unit that a mage is saving up to revive. */
  claim: number | null;
  /** Whether this is a corpse that a mage is saving up for. */
  reserved: boolean;
  /** What it did on its last turn. */
  last: Deed | null;
}

/** A battle between two squads. */
export interface State {
  /** The options that it is fought under, from its setup. */
  rules: {
    /** The battle is a draw after this many. */
    rounds: number;
    /** Whether monks and wizards revive alike. */
    revival: "equal" | "byClass";
    /** Whether a command may name a target. */
    targeting: "nearest" | "free";
    /** `classic` plays as the original program does. */
    variant: "standard" | "classic";
  };
  /** Counts from 1. */
  round: number;
  /** Blue's slots, then Green's. */
  units: Unit[];
  /** The units' ids, in the order in which they act. */
  order: number[];
  /** The unit that acts next. */
  due: number;
  /** `null` until the end; then the winning seat, or nobody for a draw. */
  winners: number[] | null;
}

export type UnitClass = Unit["class"];

// As the rules see them.
export type ReadonlyState = DeepReadonly<State>;
export type ReadonlyUnit = DeepReadonly<Unit>;
export type Turn = Context<State, Event>;
