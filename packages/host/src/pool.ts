import { availableParallelism } from "node:os";
import type { PoolReply, PoolTask } from "./pool-thread.ts";
import { unpack } from "./thrown.ts";

/** How many threads to use when the user has not said. */
export const ALL_CORES: number = availableParallelism();

/** Tasks waiting for each thread, so that none idles while an earlier result is awaited. */
const TASKS_AHEAD = 4;

/**
 * Runs the default export of a module on each task in a pool of threads, and yields the results in the tasks' order,
 * so that nothing depends on the number of threads. Tasks and results must be plain data. Leaving the loop ends the pool.
 */
export async function* inPool<Task, Result>(
  module: URL,
  tasks: Iterable<Task>,
  workers: number,
): AsyncGenerator<Result> {
  const { Piscina } = await import("piscina");
  const filename = new URL("./pool-thread.js", import.meta.url).href;
  const pool = new Piscina<PoolTask<Task>, PoolReply<Result>>({ filename, minThreads: workers, maxThreads: workers });
  const running: Promise<Result>[] = [];
  try {
    for (const task of tasks) {
      const result = pool.run({ module: module.href, task }).then(resultIn);
      // It is awaited in its turn; until then a failure must not count as unhandled.
      result.catch(() => {});
      running.push(result);
      if (running.length >= workers * TASKS_AHEAD) yield await running.splice(0, 1)[0];
    }
    for (const result of running) yield await result;
  } finally {
    await pool.destroy();
  }
}

function resultIn<Result>(reply: PoolReply<Result>): Result {
  if ("thrown" in reply) throw unpack(reply.thrown);
  return reply.result;
}
