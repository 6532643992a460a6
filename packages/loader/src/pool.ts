import { randomUUID } from "node:crypto";
import { availableParallelism } from "node:os";
import { BroadcastChannel } from "node:worker_threads";
import { InputError, messageOf, waitAtMost } from "@turnlog/base";
import { Piscina } from "piscina";
import type { Notice, PoolData, PoolReply } from "./pool-thread.ts";
import { unpack } from "./thrown.ts";

/** How many threads to use when the user has not said. */
export const ALL_CORES: number = availableParallelism();

/** Tasks waiting for each thread, so that none idles while an earlier result is awaited. */
const TASKS_AHEAD = 4;
/** How long threads have to close what they hold, such as bots' processes, and then to end. */
const CLOSING_MS = 2000;

/** Threads that run the default export of one module on tasks. Tasks and results must be plain data. */
export class ThreadPool<Task, Result> {
  /** When the first thread had started. */
  readyAt = Number.POSITIVE_INFINITY;
  readonly #pool: Piscina<Task, PoolReply<Result>>;
  readonly #notices: BroadcastChannel;
  readonly #open = new Set<number>();
  #onAllClosed: (() => void) | undefined;

  /** Threads beyond `minThreads` start when there is work for them. */
  static async start<Task, Result>(
    module: URL,
    minThreads: number,
    maxThreads: number,
  ): Promise<ThreadPool<Task, Result>> {
    const notices = new BroadcastChannel(randomUUID());
    const filename = new URL("./pool-thread.js", import.meta.url).href;
    const workerData: PoolData = { module: module.href, channel: notices.name };
    // An idle thread must stay, for what it has loaded, and must not block, to hear that it is to close.
    const idling = { idleTimeout: Number.POSITIVE_INFINITY, atomics: "disabled" } as const;
    return new ThreadPool(new Piscina({ filename, minThreads, maxThreads, workerData, ...idling }), notices);
  }

  private constructor(pool: Piscina<Task, PoolReply<Result>>, notices: BroadcastChannel) {
    this.#pool = pool;
    this.#notices = notices;
    // A thread that fails between tasks is replaced.
    pool.on("error", () => {});
    notices.onmessage = (event): void => {
      const { threadId, isOpen }: Notice = event.data;
      this.readyAt = Math.min(this.readyAt, performance.now());
      if (isOpen) this.#open.add(threadId);
      else this.#open.delete(threadId);
      if (this.#open.size === 0) this.#onAllClosed?.();
    };
  }

  /** Rejects with what the task threw. */
  async run(task: Task): Promise<Result> {
    const reply = await this.#pool.run(task).catch((error) => {
      throw new InputError(
        `The game, or one of its own bots, ended the thread that was playing it (${messageOf(error)}).`,
      );
    });
    if ("thrown" in reply) throw unpack(reply.thrown);
    return reply.result;
  }

  async close(): Promise<void> {
    const allClosed = new Promise<void>((resolve) => {
      this.#onAllClosed = resolve;
    });
    this.#notices.postMessage("close");
    if (this.#open.size > 0) await waitAtMost(CLOSING_MS, allClosed);
    this.#notices.close();
    await waitAtMost(CLOSING_MS, this.#pool.destroy());
  }
}

/** Runs tasks in a pool and yields the results in the tasks' order, so that nothing depends on the number of threads. */
export async function* inPool<Task, Result>(
  module: URL,
  tasks: Iterable<Task>,
  workers: number,
): AsyncGenerator<Result> {
  const pool = await ThreadPool.start<Task, Result>(module, workers, workers);
  const running: Promise<Result>[] = [];
  try {
    for (const task of tasks) {
      const result = pool.run(task);
      // It is awaited in its turn; until then a failure must not count as unhandled.
      result.catch(() => {});
      running.push(result);
      if (running.length >= workers * TASKS_AHEAD) yield await running.splice(0, 1)[0];
    }
    for (const result of running) yield await result;
  } finally {
    await pool.close();
  }
}
