import { type ChildProcess, type StdioOptions, spawn } from "node:child_process";
import { Socket } from "node:net";
import { fileURLToPath } from "node:url";
import { ORDERS, REPORTS } from "./descriptors.ts";
import { lineOf, lineReader } from "./line-format.ts";

const STDERR = 2;
const MAX_UNREAD_LENGTH = 2 ** 20;

/** Why a child ended. It says so itself, if it has the time. */
export interface Stopped {
  /** It completes "The rules…". */
  readonly stopped: string;
  /** The job that was running, or nothing. */
  readonly during: string;
}

/** A process that runs a game's code. A thread would not do: some allocations that fail take the whole process down. */
export class Child<Order, Report extends object> {
  /** Resolves after its last report. */
  readonly ended: Promise<Stopped>;
  readonly #process: ChildProcess;
  readonly #orders: Socket | undefined;
  #backlog: Promise<void> | undefined;

  /** It is given the `lent` descriptors after those for its reports and its orders. */
  constructor(module: URL, onReport: (report: Report, text: Buffer) => void, lent: readonly number[] = []) {
    const stdio: StdioOptions = ["ignore", STDERR, STDERR, "pipe", "pipe", ...lent];
    this.#process = spawn(process.execPath, [fileURLToPath(module)], { stdio });
    let reported: Stopped | undefined;
    const lines = lineReader<Report | Stopped>((report, text) => {
      if ("stopped" in report) reported = report;
      else onReport(report, text);
    });
    this.#pipe(REPORTS)?.on("data", (chunk) => lines.push(chunk));
    this.#orders = this.#pipe(ORDERS);
    this.ended = new Promise((resolve) => {
      this.#process.on("error", (error) => resolve({ stopped: `could not be started (${error.message})`, during: "" }));
      this.#process.on("close", (code, signal) => {
        const stopped = signal ? `ran out of memory, or were killed (${signal})` : `exited with code ${code}`;
        resolve(reported ?? { stopped, during: "" });
      });
    });
  }

  send(order: Order, text?: Buffer): void {
    this.#orders?.write(lineOf(order, text));
  }

  /** If it is far behind with its orders, a promise that it has read them. */
  backlog(): Promise<void> | undefined {
    const input = this.#orders;
    if (!input || input.writableLength <= MAX_UNREAD_LENGTH) return undefined;
    this.#backlog ??= new Promise((resolve) => {
      const caughtUp = (): void => {
        input.off("drain", caughtUp).off("close", caughtUp);
        this.#backlog = undefined;
        resolve();
      };
      input.on("drain", caughtUp).on("close", caughtUp);
    });
    return this.#backlog;
  }

  kill(): void {
    this.#process.kill("SIGKILL");
  }

  /** There is none if the process could not be started. Its end is what counts, so the pipe's errors are ignored. */
  #pipe(descriptor: number): Socket | undefined {
    const pipe = this.#process.stdio?.[descriptor];
    return pipe instanceof Socket ? pipe.on("error", () => {}) : undefined;
  }
}
