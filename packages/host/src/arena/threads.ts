import { randomUUID } from "node:crypto";
import { BroadcastChannel } from "node:worker_threads";
import type { Piscina } from "piscina";
import { type Game, InputError } from "turnlog";
import { atMost } from "#bots";
import { messageOf } from "#engine";
import { type GameOrigin, originOf } from "../games.ts";
import { ALL_CORES } from "../pool.ts";
import { type Thrown, unpack } from "../thrown.ts";
import type { Batch, PlayedBatch, Venue } from "./batch.ts";

/** An arena that is over by then is not worth the start of more threads. */
const SMALL_JOB_MS = 500;
const BATCH_MS = 100;
/** How long threads have to end their bots, and then themselves. */
const CLOSING_MS = 2000;

/** A batch, with where this machine finds its game and bots. */
export interface Task extends Batch {
  readonly origin: GameOrigin;
  readonly specs: readonly string[];
}

export type TaskReply = PlayedBatch | { readonly thrown: Thrown };

/** A thread's word that it may have bots to end, or has ended them. */
export interface Notice {
  readonly threadId: number;
  readonly isOpen: boolean;
}

/** The threads that play matches. No game or bot runs in the main one, which therefore always hears Ctrl-C. */
export class ArenaThreads {
  /** When the first thread had started. */
  readyAt = Number.POSITIVE_INFINITY;
  readonly #pool: Piscina<Task, TaskReply>;
  readonly #notices: BroadcastChannel;
  readonly #open = new Set<number>();
  #onAllClosed: (() => void) | undefined;

  /** Threads beyond `minThreads` start when there is work for them. */
  static async start(minThreads: number, maxThreads: number): Promise<ArenaThreads> {
    const { Piscina } = await import("piscina");
    const notices = new BroadcastChannel(randomUUID());
    const filename = new URL("./arena-thread.js", import.meta.url).href;
    // An idle thread must stay, for its bots, and must not block, to hear that it is to close.
    const idling = { idleTimeout: Number.POSITIVE_INFINITY, atomics: "disabled" } as const;
    return new ArenaThreads(
      new Piscina({ filename, minThreads, maxThreads, workerData: notices.name, ...idling }),
      notices,
    );
  }

  private constructor(pool: Piscina<Task, TaskReply>, notices: BroadcastChannel) {
    this.#pool = pool;
    this.#notices = notices;
    // A thread that fails between batches is replaced.
    pool.on("error", () => {});
    notices.onmessage = (event): void => {
      const { threadId, isOpen }: Notice = event.data;
      this.readyAt = Math.min(this.readyAt, performance.now());
      if (isOpen) this.#open.add(threadId);
      else this.#open.delete(threadId);
      if (this.#open.size === 0) this.#onAllClosed?.();
    };
  }

  async play(task: Task): Promise<PlayedBatch> {
    const reply = await this.#pool.run(task).catch((error) => {
      const advice = "With --deadline, a module bot has a thread of its own, and this is only a forfeit.";
      throw new InputError(`A game or a bot ended the thread that was playing it (${messageOf(error)}). ${advice}`);
    });
    if ("thrown" in reply) throw unpack(reply.thrown);
    return reply;
  }

  async close(): Promise<void> {
    const allClosed = new Promise<void>((resolve) => {
      this.#onAllClosed = resolve;
    });
    this.#notices.postMessage("close");
    if (this.#open.size > 0) await atMost(CLOSING_MS, allClosed);
    this.#notices.close();
    await atMost(CLOSING_MS, this.#pool.destroy());
  }
}

/** This machine. Unless told how many threads to use, it starts with one, and takes all cores if the job lasts. */
export async function localVenue(game: Game, workers: number | undefined): Promise<Venue> {
  const threads = await ArenaThreads.start(workers ?? 1, workers ?? ALL_CORES);
  return {
    batchMs: BATCH_MS,
    get width(): number {
      if (workers === undefined && performance.now() - threads.readyAt < SMALL_JOB_MS) return 1;
      // With a second batch waiting, a thread never idles.
      return 2 * (workers ?? ALL_CORES);
    },
    play: (batch) => threads.play({ ...batch, origin: originOf(game), specs: batch.plan.bots }),
    close: () => threads.close(),
  };
}
