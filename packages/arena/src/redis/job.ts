import { randomBytes } from "node:crypto";
import { z } from "@turnlog/engine";
import { Thrown } from "@turnlog/loader";
import { ArenaBatch, PlayedBatch } from "../batch.ts";
import { MAX_BATCH_MATCHES } from "../dispatch.ts";
import { Fingerprints } from "../fingerprints.ts";

export const QUEUE = "turnlog-arena";

/** Raise it when jobs, the schedule or a built-in bot's play change, as then two versions would give other results. */
export const JOB_VERSION = 3;

/** A job names its game and bots, never where to find them. */
export const Job = ArenaBatch.extend({
  version: z.literal(JOB_VERSION),
  game: z.string(),
  rulesVersion: z.int(),
  code: Fingerprints,
}).refine(({ from, to }) => from < to && to - from <= MAX_BATCH_MATCHES);
export type Job = z.infer<typeof Job>;

export const JobReply = z.union([
  PlayedBatch,
  z.object({ thrown: Thrown }),
  z.object({ declined: z.string(), worker: z.string() }),
]);
export type JobReply = z.infer<typeof JobReply>;

/** A worker's name ends in its count of threads. */
const WORKER_NAME = /[0-9a-f]+x(\d+)$/;

export function nameWorker(threads: number): string {
  return `${randomBytes(8).toString("hex")}x${threads}`;
}

export function threadsIn(workerName: string): number {
  return Number(WORKER_NAME.exec(workerName)?.[1] ?? 1);
}
