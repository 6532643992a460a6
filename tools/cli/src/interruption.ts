import { closeSync } from "node:fs";
import { constants } from "node:os";
import { userFrames } from "./failure.ts";
import { invocation } from "./invocation.ts";
import { printError } from "./output.ts";
import { startWatchdog, type Watchdog } from "./watchdog.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const SIGNALLED_EXIT = 128;

/**
 * Runs a job that Ctrl-C asks to stop, so that it can close its files. The process ends at a second Ctrl-C, or if the
 * job is in code that does not return. Until the event loop has turned after `probationMs`, any signal ends it at
 * once, which spares a short job the watchdog's thread.
 */
export async function interruptibly<T>(job: (signal: AbortSignal) => Promise<T>, probationMs = 0): Promise<T> {
  const controller = new AbortController();
  const stop = (name: (typeof SIGNALS)[number]): void => {
    invocation.exitCode = SIGNALLED_EXIT + constants.signals[name];
    if (controller.signal.aborted) process.exit(invocation.exitCode);
    controller.abort();
  };
  let watchdog: Watchdog | undefined;
  const listen = (): void => {
    for (const name of SIGNALS) process.on(name, stop);
    watchdog = startWatchdog({
      onCtrlC: () => stop("SIGINT"),
      onIgnoredCtrlC: exitFromHere,
      // No handler can run while the thread is busy, but a signal without one ends the process.
      onStall() {
        for (const name of ["SIGTERM", "SIGHUP"]) process.off(name, stop);
      },
      onRecovery() {
        for (const name of ["SIGTERM", "SIGHUP"]) process.off(name, stop).on(name, stop);
      },
    });
  };
  const probation = probationMs > 0 ? setTimeout(listen, probationMs) : void listen();
  try {
    return await job(controller.signal);
  } finally {
    clearTimeout(probation);
    await watchdog?.stop();
    for (const name of SIGNALS) process.off(name, stop);
  }
}

function exitFromHere(): void {
  Error.stackTraceLimit = 30;
  printError("Interrupted before it could stop by itself. Any record is kept up to its last whole step.");
  invocation.io.stderr.write(userFrames(new Error()));
  // The watchdog calls this through the inspector, and Node would add "Waiting for the debugger to disconnect".
  process.once("exit", () => closeSync(process.stderr.fd));
  process.exit(SIGNALLED_EXIT + constants.signals.SIGINT);
}

/** Resolves when a server is asked to stop, or has done its `work`. SIGTERM is the usual way to stop one, so no failure. */
export function untilStopped(work?: Promise<void>): Promise<void> {
  return new Promise((resolve, reject) => {
    const stop = (name: (typeof SIGNALS)[number]): void => {
      if (name !== "SIGTERM") invocation.exitCode = SIGNALLED_EXIT + constants.signals[name];
      // A second signal ends the process.
      for (const other of SIGNALS) process.off(other, stop);
      resolve();
    };
    for (const name of SIGNALS) process.on(name, stop);
    work?.then(resolve, reject);
  });
}
