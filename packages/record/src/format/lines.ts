import { canonicalJson, sha256 } from "@turnlog/base";
import type { Leaving, Outcome, Tagged } from "@turnlog/engine";

/** The format that this version writes, and the newest that it reads. */
export const FORMAT = 1;

/** The only generator that format 1 knows. */
export const GENERATOR = "xor4096";

const MIB = 2 ** 20;

/** The longest line of a record. */
export const MAX_LINE_BYTES = 16 * MIB;

/** The largest record, once unpacked. */
export const MAX_RECORD_BYTES = 1024 * MIB;

/** The furthest position of a random stream. To go on from a position, the stream must be drawn up to it. */
export const MAX_DRAWS = 1_000_000_000;

/** The most seats in a record. */
export const MAX_SEATS = 1000;

const HASH_LENGTH = 16;

/** Every step whose number is a multiple of this carries a hash. */
export const HASH_INTERVAL = 64;

/** A point from which a record's steps follow one version of the rules and one random stream. */
export interface Base {
  /** The number of steps before it. */
  readonly step: number;
  readonly rulesVersion: number;
  readonly seed: string;
  readonly draws: number;
  /** The state, as stored. */
  readonly state: object;
  /** Set where a server went on under changed rules, whether or not their `rulesVersion` was raised. */
  readonly newRules?: boolean;
}

/** A record's first line. */
export interface RecordHeader extends Omit<Base, "step" | "newRules"> {
  /** The game's name. A record never names code to load. */
  readonly game: string;
  /** As the rules got it, after its schema's defaults and transforms. */
  readonly setup: unknown;
  /** The setup as it was given. It is here only if giving `setup` again would mean something else. */
  readonly setupInput?: unknown;
  /** Who played each seat. */
  readonly names: readonly string[];
}

/** How a match came to an end. */
export interface Ending {
  /** `stopped` is any match left unfinished. */
  readonly end: "finished" | "stopped" | "forfeit" | "error";
  readonly outcome?: Outcome;
  /** Why a seat forfeited, or what a rule threw. */
  readonly reason?: string;
  /** The seat that forfeited, or whose command made a rule throw. */
  readonly player?: number;
  /** Why the seat that forfeited left. A record of an earlier release does not say. */
  readonly cause?: Leaving["cause"];
  /** The command that failed, if there was one. */
  readonly command?: unknown;
}

/** A step as it is stored: `draws` only if the stream moved, and `hash` now and then. */
export interface StepLine {
  readonly step: number;
  readonly player: number;
  readonly command: Tagged;
  readonly input?: Tagged;
  readonly events: readonly Tagged[];
  readonly draws?: number;
  readonly hash?: string;
  readonly note?: unknown;
}

export interface ClosingLine extends Ending {
  readonly steps: number;
  readonly hash?: string;
}

/** A digest of a state, whatever its key order. */
export function hashState(state: object): string {
  return sha256().update(canonicalJson(state)).hex().slice(0, HASH_LENGTH);
}
