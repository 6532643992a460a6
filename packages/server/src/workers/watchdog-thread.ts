// A thread that ends its own process when the main thread hangs or swells, or when the server is gone.

import { writeSync } from "node:fs";
import { workerData } from "node:worker_threads";
import { MAX_GROWTH_BYTES, STOP_REASON_DESCRIPTOR } from "../limits.ts";

const POLL_MS = 25;
/** The limit is on processor time, which a busy machine does not inflate. Code that blocks uses none, and gets this. */
const WAITING_FACTOR = 5;
const MICROSECONDS_PER_MS = 1000;

const { heartbeat, parent }: { heartbeat: Int32Array; parent: number } = workerData;
let lastBeat = { beats: -1, cpuMs: 0, bytes: 0 };
/** Time is counted in polls, so that a machine which was asleep is not taken for a rule that was. */
let polls = 0;

setInterval(() => {
  if (process.ppid !== parent) process.kill(process.pid, "SIGKILL");
  const [beats, limitMs] = [Atomics.load(heartbeat, 0), Atomics.load(heartbeat, 1)];
  const { user, system } = process.cpuUsage();
  const now = { beats, cpuMs: (user + system) / MICROSECONDS_PER_MS, bytes: process.memoryUsage.rss() };
  if (Atomics.load(heartbeat, 0) !== lastBeat.beats) [lastBeat, polls] = [now, 0];
  else if (now.bytes - lastBeat.bytes > MAX_GROWTH_BYTES)
    stop(`took more than ${MAX_GROWTH_BYTES / 2 ** 20} MiB of memory`);
  else if (now.cpuMs - lastBeat.cpuMs > limitMs || ++polls * POLL_MS > limitMs * WAITING_FACTOR) {
    stop(`did not return within ${limitMs.toLocaleString("en-US")} ms`);
  }
}, POLL_MS);

function stop(reason: string): void {
  try {
    writeSync(STOP_REASON_DESCRIPTOR, reason);
  } finally {
    process.kill(process.pid, "SIGKILL");
  }
}
