import { z } from "@turnlog/engine";
import { type GameOrigin, Thrown } from "@turnlog/loader";
import type { Fingerprints } from "./fingerprints.ts";
import { NamedMeasure } from "./stats/measure.ts";
import { Summary } from "./stats/summary.ts";

// These cross a queue and lie on a disk, so they are checked when they come back.

const Count = z.int().min(0);

export const ArenaPlan = z.object({
  /** The specs. */
  bots: z.array(z.string()),
  seed: z.string(),
  setup: z.unknown().optional(),
  maxSteps: Count.optional(),
  deadlineMs: Count.optional(),
  startupMs: Count.optional(),
  /** Which matches come back with their record: all, or those that the bot of this index lost. */
  keep: z.union([z.literal("all"), Count]).optional(),
  /** With this, even empty, each match comes back with its summary. */
  measures: z.array(NamedMeasure).optional(),
});
export type ArenaPlan = z.infer<typeof ArenaPlan>;

export const ArenaBatch = z.object({ plan: ArenaPlan, from: Count, to: Count });
/** The matches of a plan from one index up to, but not including, another. */
export type ArenaBatch = z.infer<typeof ArenaBatch>;

/** A batch, with where this machine finds its game and bots. */
export interface BatchTask extends ArenaBatch {
  readonly origin: GameOrigin;
  readonly specs: readonly string[];
  /** For a thread that outlives an arena: when this changes, the game and the bots are loaded again. */
  readonly code?: Fingerprints;
}

export const StoredResult = z.object({
  index: Count,
  end: z.enum(["finished", "stopped", "forfeit", "error"]),
  steps: Count,
  winners: z.array(z.number()).readonly(),
  scores: z.array(z.number()).readonly().optional(),
  left: z
    .array(z.object({ player: Count, cause: z.enum(["resigned", "timeout", "fault"]), reason: z.string().optional() }))
    .readonly(),
  hash: z.string(),
});

const PlayedEntry = z.object({
  result: StoredResult,
  record: z.string().optional(),
  summary: Summary.optional(),
  thrown: Thrown.optional(),
});
/** A match that was played. One in which a rule threw ends its batch, and always has its record. */
export type PlayedEntry = z.infer<typeof PlayedEntry>;

export const PlayedBatch = z.object({ entries: z.array(PlayedEntry), ms: z.number() });
export type PlayedBatch = z.infer<typeof PlayedBatch>;

/** Where batches are played: this machine's threads, or a queue. */
export interface Executor {
  /** How many batches it can take at once, just now. */
  readonly width: number;
  /** How long a batch should last, for the cost of sending it not to matter. */
  readonly batchMs: number;
  play(batch: ArenaBatch): Promise<PlayedBatch>;
  close(): Promise<void>;
}
