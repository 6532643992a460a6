import { availableParallelism } from "node:os";
import { InputError } from "turnlog";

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
  const pool = new Piscina<Task, Result>({ filename: module.href, minThreads: workers, maxThreads: workers });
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
  } catch (error) {
    throw revive(error);
  } finally {
    await pool.destroy();
  }
}

// An error loses its class on the way out of a thread, but its stack still begins with its name.
function revive(error: unknown): unknown {
  const isInputError = error instanceof Error && /^(Input|Setup|Definition|Record)Error:/.test(String(error.stack));
  return isInputError ? new InputError(error.message) : error;
}
