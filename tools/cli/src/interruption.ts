import { constants } from "node:os";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const SIGNALLED_EXIT = 128;

/**
 * Runs a job that Ctrl-C asks to stop, so that it can close its files. A second Ctrl-C ends the process.
 * So does the first, until the event loop has turned after `probationMs`: a handler could not run during an endless loop.
 */
export async function interruptibly<T>(job: (signal: AbortSignal) => Promise<T>, probationMs = 0): Promise<T> {
  const controller = new AbortController();
  const stop = (name: (typeof SIGNALS)[number]): void => {
    process.exitCode = SIGNALLED_EXIT + constants.signals[name];
    if (controller.signal.aborted) process.exit();
    controller.abort();
  };
  const listen = (): void => {
    for (const name of SIGNALS) process.on(name, stop);
  };
  const probation = probationMs > 0 ? setTimeout(listen, probationMs) : void listen();
  try {
    return await job(controller.signal);
  } finally {
    clearTimeout(probation);
    for (const name of SIGNALS) process.off(name, stop);
  }
}
