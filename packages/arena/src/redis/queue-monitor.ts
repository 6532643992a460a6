import { counted, InputError } from "@turnlog/base";
import type { Connection } from "./connection.ts";
import { threadsIn } from "./job.ts";
import { listWorkers } from "./presence.ts";

const LOOK_MS = 250;
/** A shorter absence, such as that of a worker which is starting or reconnecting, is not worth a word. */
const QUIET_MS = 1500;

/** Watches over an arena's queue. It tells the user when nothing can be played, and gives up if that lasts. */
export class QueueMonitor {
  /** How many threads the willing workers have. */
  threads = 0;
  readonly #connection: Connection;
  readonly #waitMs: number;
  readonly #warn: (message: string) => void;
  readonly #timer: NodeJS.Timeout;
  /** Why, by the worker's name. */
  readonly #declines = new Map<string, string>();
  readonly #guarded = new Set<(error: Error) => void>();
  #workers: string[] = [];
  #lastWell = performance.now();
  #isAsking = false;
  #lastAnswer = performance.now();
  #told: string | undefined;

  constructor(connection: Connection, waitMs: number, warn: (text: string) => void) {
    this.#connection = connection;
    this.#waitMs = waitMs;
    this.#warn = warn;
    this.#timer = setInterval(() => this.#look(), LOOK_MS);
    void this.#ask();
  }

  /** The same promise, except that it rejects if the monitor gives up. */
  guard<T>(promise: Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.#guarded.add(reject);
      promise.then(resolve, reject).finally(() => this.#guarded.delete(reject));
    });
  }

  noteDecline(worker: string, reason: string): void {
    if (![...this.#declines.values()].includes(reason)) this.#warn(`A worker declines this arena: ${reason}`);
    this.#declines.set(worker, reason);
  }

  stop(): void {
    clearInterval(this.#timer);
  }

  #look(): void {
    void this.#ask();
    const now = performance.now();
    const { place, redis } = this.#connection;
    const isAway = redis.status !== "ready" || now - this.#lastAnswer > Math.max(QUIET_MS, this.#waitMs / 2);
    const willing = this.#workers.filter((name) => !this.#declines.has(name));
    this.threads = willing.reduce((total, name) => total + threadsIn(name), 0);
    if (!isAway && willing.length > 0) {
      this.#lastWell = now;
      this.#told = undefined;
    }
    const absentMs = now - this.#lastWell;
    if (absentMs < QUIET_MS) return;
    const trouble = isAway ? `Redis at ${place} does not answer.` : this.#lackOfWorkers();
    const wait = counted(this.#waitMs / 1000, "second");
    if (absentMs >= this.#waitMs) {
      const error = new InputError(`${trouble}\nGave up after ${wait} (--wait). --resume goes on from here.`);
      for (const reject of this.#guarded) reject(error);
    } else if (this.#told !== trouble) this.#warn(`${trouble} (waiting up to ${wait})`);
    this.#told = trouble;
  }

  #lackOfWorkers(): string {
    const { place } = this.#connection;
    if (this.#workers.length > 0) return `Every worker declines this arena: ${this.#declines.get(this.#workers[0])}`;
    return `No worker is listening at ${place}. Start one: npx turnlog worker --redis ${place}`;
  }

  async #ask(): Promise<void> {
    if (this.#isAsking) return;
    this.#isAsking = true;
    try {
      this.#workers = await listWorkers(this.#connection.redis);
      this.#lastAnswer = performance.now();
    } catch {
      // The time since the last answer tells of it.
    }
    this.#isAsking = false;
  }
}
