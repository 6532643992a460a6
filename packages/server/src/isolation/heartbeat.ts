import { writeSync } from "node:fs";
import type { Stopped } from "./child.ts";
import { REPORTS } from "./descriptors.ts";
import { lineOf } from "./line-format.ts";

const SLOTS = { beats: 0, limitMs: 1, jobLength: 2 };
const NUMBERS_BYTES = 16;
export const MAX_JOB_LENGTH = 128;
/** A character takes at most three bytes in UTF-8, and the name of a request may follow. */
const MAX_JOB_BYTES = 4 * MAX_JOB_LENGTH;

/** What a process's main thread shares with its watchdog. Writing to it costs no call to the system. */
export class Heartbeat {
  readonly #numbers: Int32Array;
  readonly #job: Buffer;

  constructor(readonly memory = new SharedArrayBuffer(NUMBERS_BYTES + MAX_JOB_BYTES)) {
    this.#numbers = new Int32Array(memory, 0, NUMBERS_BYTES / Int32Array.BYTES_PER_ELEMENT);
    this.#job = Buffer.from(memory, NUMBERS_BYTES);
  }

  get beats(): number {
    return Atomics.load(this.#numbers, SLOTS.beats);
  }

  /** How long it may compute before the next beat. */
  get limitMs(): number {
    return Atomics.load(this.#numbers, SLOTS.limitMs);
  }

  beat(limitMs: number): void {
    Atomics.store(this.#numbers, SLOTS.limitMs, limitMs);
    Atomics.add(this.#numbers, SLOTS.beats, 1);
  }

  nameJob(job: string): void {
    Atomics.store(this.#numbers, SLOTS.jobLength, job === "" ? 0 : this.#job.write(job));
  }

  /** Tells the parent why the process is about to end, and in which job. */
  reportStop(stopped: string): void {
    const during = this.#job.toString("utf8", 0, Atomics.load(this.#numbers, SLOTS.jobLength));
    try {
      writeSync(REPORTS, lineOf({ stopped, during } satisfies Stopped));
    } catch {
      // The parent is gone.
    }
  }
}
