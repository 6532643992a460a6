import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError, messageOf, waitAtMost } from "@turnlog/base";
import type { Game } from "@turnlog/engine";
import { unpack } from "@turnlog/loader";
import type { Queue } from "bullmq";
import type { ArenaBatch, Executor, PlayedBatch } from "../batch.ts";
import { type Fingerprints, fingerprintsOf } from "../fingerprints.ts";
import type { Connection } from "./connection.ts";
import { JOB_VERSION, type Job, JobReply, QUEUE } from "./job.ts";
import { QueueMonitor } from "./queue-monitor.ts";

const BATCH_MS = 500;
const POLL_MS = 50;
const AFTER_DECLINE_MS = 100;
const TIDY_MS = 1000;
/** What an arena that was killed leaves in Redis goes after an hour. */
const LEFTOVERS = { age: 3600 };

/**
 * The workers of a Redis queue, on any machines. Redis is trusted with nothing: a batch is owed until its results are
 * here, and is queued again if Redis forgets it.
 */
export class QueueExecutor implements Executor {
  readonly batchMs = BATCH_MS;
  readonly #game: Game;
  readonly #connection: Connection;
  readonly #queue: Queue<Job, unknown>;
  readonly #monitor: QueueMonitor;
  readonly #owed = new Set<string>();
  /** All batches have the same bots. */
  #code: Promise<Fingerprints> | undefined;
  #isClosed = false;

  constructor(game: Game, connection: Connection, waitMs: number, warn: (message: string) => void) {
    this.#game = game;
    this.#connection = connection;
    this.#queue = new connection.bullmq.Queue(QUEUE, connection.settings);
    // The monitor reports a lost connection, once.
    this.#queue.on("error", () => {});
    this.#monitor = new QueueMonitor(connection, waitMs, warn);
  }

  get width(): number {
    return 2 * Math.max(1, this.#monitor.threads);
  }

  async play(batch: ArenaBatch): Promise<PlayedBatch> {
    this.#code ??= fingerprintsOf(this.#game, batch.plan.bots);
    const job = {
      ...batch,
      version: JOB_VERSION,
      game: this.#game.name,
      rulesVersion: this.#game.rulesVersion,
      code: await this.#code,
    } as const;
    for (;;) {
      const reply = JobReply.safeParse(await this.#monitor.guard(this.#deliver(job))).data;
      if (reply && "thrown" in reply) throw unpack(reply.thrown);
      if (reply && "declined" in reply) this.#monitor.noteDecline(reply.worker, reply.declined);
      else if (reply && answers(reply, batch)) return reply;
      else throw new InputError("A worker sent results that do not fit its job. Is it the same version of turnlog?");
      await sleep(AFTER_DECLINE_MS);
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.#monitor.stop();
    await waitAtMost(TIDY_MS, Promise.all([...this.#owed].map((id) => this.#queue.remove(id))));
    await waitAtMost(TIDY_MS, this.#queue.close());
    this.#connection.redis.disconnect();
  }

  /** Queues a job until a worker has answered it. */
  async #deliver(data: Job): Promise<unknown> {
    const jobId = randomUUID();
    this.#owed.add(jobId);
    while (!this.#isClosed) {
      const job = await this.#attempt(async () => {
        const known = await this.#queue.getJob(jobId);
        if (known || this.#isClosed) return known;
        return this.#queue.add("batch", data, { jobId, removeOnComplete: LEFTOVERS, removeOnFail: LEFTOVERS });
      });
      if (job?.finishedOn) {
        await this.#attempt(() => this.#queue.remove(jobId));
        this.#owed.delete(jobId);
        if (job.returnvalue) return job.returnvalue;
        throw new InputError(`Matches ${data.from + 1} to ${data.to} failed on the workers: ${job.failedReason}`);
      }
      await sleep(POLL_MS);
    }
    throw new Error("The arena is closed");
  }

  /** A command that failed because Redis went away, or is still loading, is simply tried again. */
  async #attempt<T>(command: () => Promise<T>): Promise<T | undefined> {
    try {
      return await command();
    } catch (error) {
      const isRefusal = error instanceof Error && error.name === "ReplyError" && !/^(LOADING|BUSY)/.test(error.message);
      if (isRefusal) throw new InputError(`Redis at ${this.#connection.place} refused a job: ${messageOf(error)}`);
      return undefined;
    }
  }
}

function answers({ entries }: PlayedBatch, { from, to }: ArenaBatch): boolean {
  const isWhole = entries.length === to - from || entries.at(-1)?.thrown !== undefined;
  return isWhole && entries.every(({ result }, offset) => result.index === from + offset);
}
