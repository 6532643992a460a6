import { Worker } from "node:worker_threads";

const HEARTBEAT_MS = 50;

/** What the main thread does for the watchdog. */
export interface WatchdogHandlers {
  /** Runs in the event loop, in place of a listener for SIGINT. */
  onCtrlC(): void;
  /** Runs in the middle of whatever has kept the event loop from turning since a Ctrl-C. */
  onIgnoredCtrlC(): void;
  /** Runs in the middle of whatever has kept the event loop from turning for a while. */
  onStall(): void;
  /** Runs when the event loop turns again after that. */
  onRecovery(): void;
}

/** What the watchdog's thread is given. */
export interface WatchdogData {
  /** One number, which the main thread raises while its event loop turns. */
  readonly heartbeats: Int32Array;
  /** The key, for `Symbol.for`, of the global that holds the handlers. */
  readonly handlersKey: string;
}

export interface Watchdog {
  stop(): Promise<void>;
}

/** Starts a thread that hears Ctrl-C even while this one is in an endless loop. Only one may run at a time. */
export function startWatchdog(handlers: WatchdogHandlers): Watchdog {
  const workerData: WatchdogData = {
    heartbeats: new Int32Array(new SharedArrayBuffer(4)),
    handlersKey: "turnlog.watchdog",
  };
  const key = Symbol.for(workerData.handlersKey);
  let isStalled = false;
  const onStall = (): void => {
    isStalled = true;
    handlers.onStall();
  };
  Reflect.set(globalThis, key, { ...handlers, onStall });
  const heartbeat = setInterval(() => {
    Atomics.add(workerData.heartbeats, 0, 1);
    if (isStalled) handlers.onRecovery();
    isStalled = false;
  }, HEARTBEAT_MS).unref();
  const worker = new Worker(new URL("./watchdog-thread.js", import.meta.url), { workerData, execArgv: [] });
  // Without the thread, as in a build of Node that has no inspector, the ordinary listeners still hear signals.
  worker
    .on("message", handlers.onCtrlC)
    .on("error", () => {})
    .unref();
  return {
    async stop() {
      clearInterval(heartbeat);
      Reflect.deleteProperty(globalThis, key);
      worker.ref();
      await worker.terminate();
    },
  };
}
