import type { Game } from "@turnlog/engine";
import { ALL_CORES, originOf } from "@turnlog/loader";
import type { ArenaBatch, Executor } from "./batch.ts";
import { BatchPlayer, type BatchTask } from "./batch-player.ts";
import { type ArenaThreads, startArenaThreads } from "./threads.ts";

/** An arena that is over by then is not worth the start of more threads. */
const SMALL_JOB_MS = 500;
const BATCH_MS = 100;
/** With a second batch waiting, a thread never idles. */
const BATCHES_A_THREAD = 2;

/** This machine. Unless told how many threads to use, it starts with one, and takes all cores if the job lasts. */
export async function localExecutor(game: Game, workers: number | undefined): Promise<Executor> {
  const origin = originOf(game);
  const taskOf = (batch: ArenaBatch): BatchTask => ({ ...batch, origin, specs: batch.plan.bots });
  // A user's rules might never return, and the main thread must always hear Ctrl-C.
  if (workers === undefined && "builtIn" in origin) return startingHere(taskOf);
  const threads = await startArenaThreads(workers ?? 1, workers ?? ALL_CORES);
  return {
    batchMs: BATCH_MS,
    get width(): number {
      if (workers === undefined && performance.now() - threads.readyAt < SMALL_JOB_MS) return 1;
      return BATCHES_A_THREAD * (workers ?? ALL_CORES);
    },
    play: (batch) => threads.run(taskOf(batch)),
    close: () => threads.close(),
  };
}

/** Plays in this thread for as long as the job is small, which spares it loading everything again in another. */
function startingHere(taskOf: (batch: ArenaBatch) => BatchTask): Executor {
  const [here, began] = [new BatchPlayer(), performance.now()];
  const isSmall = (): boolean => performance.now() - began < SMALL_JOB_MS;
  let threads: Promise<ArenaThreads> | undefined;
  return {
    batchMs: BATCH_MS,
    get width(): number {
      return isSmall() ? 1 : BATCHES_A_THREAD * ALL_CORES;
    },
    async play(batch) {
      if (isSmall()) return here.play(taskOf(batch));
      threads ??= startArenaThreads(1, ALL_CORES);
      return (await threads).run(taskOf(batch));
    },
    async close() {
      await Promise.all([here.close(), threads?.then((started) => started.close())]);
    },
  };
}
