// Node gives signals only to the main thread's event loop. But a script that is run with `breakOnSigint` hears Ctrl-C in
// any thread, and the inspector can run code in a main thread that is busy.

import { Session } from "node:inspector";
import { runInNewContext } from "node:vm";
import { parentPort, workerData } from "node:worker_threads";
import type { WatchdogData, WatchdogHandlers } from "./watchdog.ts";

const TICK_MS = 100;
const STALL_TICKS = 5;
/** How long the main thread may stay busy after a Ctrl-C. */
const GRACE_TICKS = 20;

const { heartbeats, handlersKey }: WatchdogData = workerData;

watchUntilCtrlC(STALL_TICKS, "onStall");
parentPort?.postMessage("SIGINT");
watchUntilCtrlC(GRACE_TICKS, "onIgnoredCtrlC");
// At a second Ctrl-C there is no more waiting.
runInMainThread("onIgnoredCtrlC");

/** Has the main thread run a handler whenever it has been silent for so many ticks. */
function watchUntilCtrlC(ticks: number, handler: keyof WatchdogHandlers): void {
  const watch = (): never => {
    for (let silentTicks = 0; ; ) {
      const last = Atomics.load(heartbeats, 0);
      Atomics.wait(heartbeats, 0, last, TICK_MS);
      silentTicks = Atomics.load(heartbeats, 0) === last ? silentTicks + 1 : 0;
      if (silentTicks === ticks) runInMainThread(handler);
    }
  };
  try {
    runInNewContext("watch()", { watch }, { breakOnSigint: true });
  } catch (error) {
    if (Reflect.get(Object(error), "code") !== "ERR_SCRIPT_EXECUTION_INTERRUPTED") throw error;
  }
}

function runInMainThread(handler: keyof WatchdogHandlers): void {
  const session = new Session();
  session.connectToMainThread();
  session.post("Runtime.evaluate", { expression: `globalThis[Symbol.for("${handlersKey}")]?.${handler}()` });
  session.disconnect();
}
