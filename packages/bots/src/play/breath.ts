import { setImmediate } from "node:timers/promises";

const BREATH_INTERVAL_MS = 25;

// One clock for the thread: a thousand short matches block the event loop as surely as one long one.
let lastBreath = 0;

/** Whether the event loop is due a turn, so that Ctrl-C, keys and timers are heard. */
export function isOutOfBreath(now: number = performance.now()): boolean {
  return now - lastBreath > BREATH_INTERVAL_MS;
}

export async function breathe(): Promise<void> {
  await setImmediate();
  lastBreath = performance.now();
}
