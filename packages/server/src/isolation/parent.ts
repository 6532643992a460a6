import { Worker } from "node:worker_threads";
import { ORDERS, REPORTS, readPipe, writeAll } from "./descriptors.ts";
import { Heartbeat } from "./heartbeat.ts";
import { LineBuilder, lineReader } from "./line-format.ts";

const HEARTBEAT_MS = 250;
const UNLIMITED_MS = 2 ** 30;
/** Compiling a user's files is not held to the limit of a step. */
export const LOADING_MS = 60_000;

/** A `Child`'s own end of the line. It starts the watchdog, and ends the process when the parent is gone. */
export class Parent<Order, Report> {
  readonly #heartbeat = new Heartbeat();
  #limitMs = LOADING_MS;
  readonly #unsent = new LineBuilder<Report>();

  /** An order's text lasts only until `onOrder` returns. */
  constructor(onOrder: (order: Order, text: Buffer) => void) {
    this.allow(0);
    setInterval(() => this.allow(0), HEARTBEAT_MS);
    const workerData = { memory: this.#heartbeat.memory, parent: process.ppid };
    new Worker(new URL("./watchdog.js", import.meta.url), { workerData });
    const lines = lineReader(onOrder);
    const orders = readPipe(ORDERS, (chunk) => {
      lines.push(chunk);
      this.flush();
    });
    for (const event of ["end", "error"]) orders.on(event, () => process.exit());
    process.on("exit", (code) => this.#heartbeat.reportStop(`exited with code ${code}`));
    // Ctrl-C reaches every process of the group, and it is for the parent to say when this one stops.
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => {});
    for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
  }

  /** From now on, the process is ended if it computes for so long without a sign of life. */
  limitTo(limitMs: number): void {
    this.#limitMs = limitMs;
    this.allow(0);
  }

  /** A sign of life, after which it may compute for so much longer than usual. */
  allow(extraMs: number): void {
    this.#heartbeat.beat(Math.min(UNLIMITED_MS, this.#limitMs + extraMs));
  }

  /** Names the job that the parent is told of if the process is stopped, and gives that its time. */
  begin(job: string): void {
    this.#heartbeat.nameJob(job);
    this.allow(0);
  }

  /** Holds a report for the next `flush`. If the process ends first, it is lost along with those after it. */
  post(report: Report, text?: string): void {
    this.#unsent.add(report, text);
  }

  get unsent(): number {
    return this.#unsent.length;
  }

  send(report: Report): void {
    this.post(report);
    this.flush();
  }

  /** It blocks until the reports are written, as whatever runs next may never return. */
  flush(): void {
    if (this.#unsent.length === 0) return;
    this.allow(UNLIMITED_MS);
    const line = this.#unsent.take();
    try {
      writeAll(REPORTS, line);
    } catch {
      // The parent is gone, and another server may be about to take over the folder.
      process.exit();
    }
    this.allow(0);
  }
}
