import { constants } from "node:os";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const SIGNALLED_EXIT = 128;

/** Runs a job that Ctrl-C asks to stop, so that it can close its files. A second Ctrl-C ends the process. */
export async function interruptibly<T>(job: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  const stop = (name: (typeof SIGNALS)[number]): void => {
    process.exitCode = SIGNALLED_EXIT + constants.signals[name];
    if (controller.signal.aborted) process.exit();
    controller.abort();
  };
  for (const name of SIGNALS) process.on(name, stop);
  try {
    return await job(controller.signal);
  } finally {
    for (const name of SIGNALS) process.off(name, stop);
  }
}
