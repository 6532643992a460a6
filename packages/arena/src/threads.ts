import type { Game } from "@turnlog/engine";
import { ALL_CORES, originOf, ThreadPool } from "@turnlog/loader";
import type { BatchTask, Executor, PlayedBatch } from "./batch.ts";

/** An arena that is over by then is not worth the start of more threads. */
const SMALL_JOB_MS = 500;
const BATCH_MS = 100;
/** With a second batch waiting, a thread never idles. */
const BATCHES_A_THREAD = 2;

/** The threads that play matches. Those beyond `minThreads` start when there is work for them. */
export function startArenaThreads(minThreads: number, maxThreads: number): Promise<ThreadPool<BatchTask, PlayedBatch>> {
  return ThreadPool.start(new URL("./arena-thread.js", import.meta.url), minThreads, maxThreads);
}

/**
 * This machine. Unless told how many threads to use, it starts with one, and takes all cores if the job lasts.
 * The main thread plays nothing: rules might never return, and it must always hear Ctrl-C.
 */
export async function localExecutor(game: Game, workers: number | undefined): Promise<Executor> {
  const origin = originOf(game);
  const threads = await startArenaThreads(workers ?? 1, workers ?? ALL_CORES);
  return {
    batchMs: BATCH_MS,
    get width(): number {
      if (workers === undefined && performance.now() - threads.readyAt < SMALL_JOB_MS) return 1;
      return BATCHES_A_THREAD * (workers ?? ALL_CORES);
    },
    play: (batch) => threads.run({ ...batch, origin, specs: batch.plan.bots }),
    close: () => threads.close(),
  };
}
