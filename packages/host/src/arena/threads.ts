import { randomUUID } from "node:crypto";
import { BroadcastChannel } from "node:worker_threads";
import type { Piscina } from "piscina";
import { InputError } from "turnlog";
import { atMost } from "#bots";
import { messageOf } from "#engine";
import { type Thrown, unpack } from "../thrown.ts";
import type { PlayedBatch } from "./batch.ts";
import type { Task } from "./batch-player.ts";

/** How long threads have to end their bots, and then themselves. */
const CLOSING_MS = 2000;

export type TaskReply = PlayedBatch | { readonly thrown: Thrown };

/** A thread's word that it may have bots to end, or has ended them. */
export interface Notice {
  readonly threadId: number;
  readonly isOpen: boolean;
}

/** The threads that play matches. */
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
      throw new InputError(
        `The game, or one of its own bots, ended the thread that was playing it (${messageOf(error)}).`,
      );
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
