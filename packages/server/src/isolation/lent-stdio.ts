import { fstatSync } from "node:fs";
import type { StdioReport } from "./protocol.ts";

const NAP_MS = 4;
const NEVER_WOKEN = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));

/** Only pipes are worth it, since nobody waits for each reply to a file. Windows does not share them in this way. */
export function canLendStdio(): boolean {
  const isPipe = (descriptor: number): boolean => fstatSync(descriptor).isFIFO() || fstatSync(descriptor).isSocket();
  return process.platform !== "win32" && isPipe(0) && isPipe(1);
}

/** The supervisor's account of its standard input and output while the rules' process has them. */
export class LentStdio {
  /** Resolves when they are the supervisor's again, as if it had read and written all that was answered. */
  readonly returned: Promise<void>;
  #onReturn = (): void => {};
  #isLent = true;
  #isNapDue = false;
  /** Bytes, as Latin-1. */
  #unanswered = "";

  constructor() {
    this.returned = new Promise((resolve) => {
      this.#onReturn = resolve;
    });
  }

  hear(report: StdioReport): void {
    if ("unsent" in report) this.takeBack(report.unsent);
    else if ("read" in report) this.#unanswered += report.read;
    else this.#unanswered = this.#unanswered.slice(report.answered);
    this.#napSoon();
  }

  takeBack(unsent = ""): void {
    if (!this.#isLent) return;
    this.#isLent = false;
    if (unsent) process.stdout.write(unsent, "latin1");
    if (this.#unanswered) process.stdin.unshift(Buffer.from(this.#unanswered, "latin1"));
    this.#onReturn();
  }

  /** Waking this process for each report would cost the other more than the request did, so it lets them gather. */
  #napSoon(): void {
    if (this.#isNapDue) return;
    this.#isNapDue = true;
    setImmediate(() => {
      this.#isNapDue = false;
      if (this.#isLent) Atomics.wait(NEVER_WOKEN, 0, 0, NAP_MS);
    });
  }
}
