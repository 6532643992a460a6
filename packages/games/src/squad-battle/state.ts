import type { Context, DeepReadonly } from "@turnlog/engine";
import { z } from "@turnlog/engine";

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

export const Command = z.strictObject({ type: z.literal("act"), target: z.int().min(0).optional() });
/** The unit that is due takes its turn. With free targeting, `target` is the id of the enemy that it goes for. */
export type Command = z.infer<typeof Command>;

const unit = z.int();
const target = z.int();

export const PassReason = z.enum(["noArrows", "noTarget", "blocked", "emptyBag", "notNeeded", "noMana", "waiting"]);
export type PassReason = z.infer<typeof PassReason>;

export const Deed = z.discriminatedUnion("type", [
  z.object({ type: z.literal("hit"), unit, target, damage: z.int(), critical: z.boolean(), health: z.int() }),
  z.object({ type: z.literal("missed"), unit, target }),
  z.object({ type: z.literal("stepped"), unit, target, x: z.int(), y: z.int() }),
  z.object({ type: z.literal("supplied"), unit, target, arrows: z.int(), bag: z.int().nullable() }),
  z.object({ type: z.literal("healed"), unit, target, amount: z.int(), health: z.int(), mana: z.int() }),
  z.object({ type: z.literal("reserved"), unit, target }),
  z.object({ type: z.literal("revived"), unit, target, x: z.int(), y: z.int(), health: z.int(), mana: z.int() }),
  z.object({ type: z.literal("passed"), unit, reason: PassReason }),
]);
/** What a unit does with its turn. `health` and `arrows` are the target's afterwards; `mana` and `bag` are its own. */
export type Deed = z.infer<typeof Deed>;

export const Event = z.discriminatedUnion("type", [
  ...Deed.options,
  z.object({ type: z.literal("arrowSpent"), unit, arrows: z.int() }),
  z.object({ type: z.literal("manaGained"), unit, mana: z.int() }),
  z.object({ type: z.literal("died"), unit }),
  z.object({ type: z.literal("levelGained"), unit, level: z.int() }),
  z.object({ type: z.literal("claimDropped"), unit }),
  z.object({ type: z.literal("reservationLifted"), unit }),
  z.object({ type: z.literal("unitCalled"), unit }),
  z.object({ type: z.literal("roundBegan"), round: z.int() }),
  z.object({ type: z.literal("matchEnded"), winners: z.array(z.int()) }),
]);
/** What happens in a battle: the units' deeds, what comes of them, and the passing of turns. */
export type Event = z.infer<typeof Event>;
