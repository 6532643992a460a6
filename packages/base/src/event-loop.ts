import { returnsWithin } from "#platform";

const YIELD_INTERVAL_MS = 25;

// It is bound now, because `check` replaces `performance.now` while rules run.
const clock = /* @__PURE__ */ performance.now.bind(performance);

// One clock for the thread: a thousand short matches block the event loop as surely as one long one.
let lastYield = 0;

/** Whether the event loop is due a turn, so that Ctrl-C, keys and timers are heard. */
export function shouldYield(now: number = clock()): boolean {
  return now - lastYield > YIELD_INTERVAL_MS;
}

export async function yieldToEventLoop(): Promise<void> {
  await new Promise<void>((resolve) => afterPendingEvents(resolve));
  lastYield = clock();
}

/** Runs a job once the input that is waiting has been handled. */
export function afterPendingEvents(job: () => void): void {
  if (typeof setImmediate === "function") {
    setImmediate(job);
    return;
  }
  // A browser has no `setImmediate`, and it delays a chain of timers.
  const { port1, port2 } = new MessageChannel();
  port1.addEventListener("message", () => {
    port1.close();
    job();
  });
  port1.start();
  port2.postMessage(undefined);
}

/** Waits for something, but no longer than `limitMs`. */
export function waitAtMost(limitMs: number, awaited: Promise<unknown>): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, limitMs);
    const done = (): void => {
      clearTimeout(timer);
      resolve();
    };
    awaited.then(done, done);
  });
}

/**
 * Calls `step` again and again for `sliceMs`, or until it gives `false`. Says whether every call returned within
 * `timeoutMs`. Arming a timeout starts a thread, which costs as much as many steps, so a slice shares one.
 */
export function repeatFor(sliceMs: number, timeoutMs: number, step: () => boolean): boolean {
  return returnsWithin(timeoutMs + sliceMs, () => {
    for (const end = clock() + sliceMs; step() && clock() < end; );
  });
}
