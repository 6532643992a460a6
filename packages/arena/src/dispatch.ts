import { waitAtMost } from "@turnlog/base";
import type { ArenaPlan, Executor, PlayedEntry } from "./batch.ts";

export const MAX_BATCH_MATCHES = 2000;
/** How many batches may wait, for each slot of the executor, behind one that is slow. */
const MAX_LEAD = 64;
/** How often to see whether the executor has grown, or the user has given up. */
const LOOK_UP_MS = 50;

/**
 * Plays the matches from `from` up to `to` in batches, and yields them in the schedule's order, each once.
 * Batches grow to the executor's `batchMs` as the pace is learnt, and shrink at the end so that all finish together.
 */
export async function* dispatch(
  executor: Executor,
  plan: ArenaPlan,
  { from, to }: { readonly from: number; readonly to: number },
  signal: AbortSignal,
): AsyncGenerator<readonly PlayedEntry[]> {
  /** By the index of their first match. A failure is thrown in its turn, after the results before it. */
  const arrived = new Map<number, () => readonly PlayedEntry[]>();
  let [due, next, running, size] = [from, from, 0, 1];
  let wake = (): void => {};

  const send = async (start: number, end: number): Promise<void> => {
    running++;
    try {
      const { entries, ms } = await executor.play({ plan, from: start, to: end });
      size = Math.min(
        MAX_BATCH_MATCHES,
        4 * entries.length,
        Math.ceil((executor.batchMs * entries.length) / (ms || 1)),
      );
      arrived.set(start, () => entries);
    } catch (error) {
      arrived.set(start, () => {
        throw error;
      });
    }
    running--;
    wake();
  };

  while (due < to && !signal.aborted) {
    while (next < to && running < executor.width && arrived.size < executor.width * MAX_LEAD) {
      const start = next;
      next += Math.min(size, Math.ceil((to - next) / executor.width));
      void send(start, next);
    }
    const entries = arrived.get(due)?.();
    if (entries) {
      arrived.delete(due);
      due += entries.length;
      yield entries;
    } else {
      const arrival = new Promise<void>((resolve) => {
        wake = resolve;
      });
      await waitAtMost(LOOK_UP_MS, arrival);
    }
  }
}
