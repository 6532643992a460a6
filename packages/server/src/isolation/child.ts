import { type ChildProcess, type StdioOptions, spawn } from "node:child_process";
import { Readable } from "node:stream";
import { fileURLToPath } from "node:url";
import { LineSplitter } from "../transports/line-splitter.ts";

/** The descriptor on which a child reports. What a game prints must not get in the way. */
export const REPORTS = 3;
/** Where a child that is lent its parent's standard input and output finds them. */
export const LENT_INPUT = 4;
export const LENT_OUTPUT = 5;
const [STDIN, STDOUT, STDERR] = [0, 1, 2];
const MAX_UNREAD_LENGTH = 2 ** 20;

/** Why a child ended. It says so itself, if it has the time. */
export interface Stopped {
  /** It completes "The rules…". */
  readonly stopped: string;
  /** The job that was running, or nothing. */
  readonly during: string;
}

/**
 * A process that runs a game's code. A thread would not do: some allocations that fail take the whole process down.
 * It is sent a JSON value a line, and each line that it sends is a list of reports, which arrive together or not at all.
 */
export class Child<Order, Report extends object> {
  /** Resolves after its last report. */
  readonly ended: Promise<Stopped>;
  readonly #process: ChildProcess;
  #backlog: Promise<void> | undefined;

  constructor(module: URL, onReport: (report: Report) => void, sharesStdio = false) {
    const stdio: StdioOptions = ["pipe", STDERR, STDERR, "pipe", ...(sharesStdio ? [STDIN, STDOUT] : [])];
    this.#process = spawn(process.execPath, [fileURLToPath(module)], { stdio });
    let reported: Stopped | undefined;
    const onLine = (line: Buffer): void => {
      const reports: (Report | Stopped)[] = JSON.parse(line.toString());
      for (const report of reports) {
        if ("stopped" in report) reported = report;
        else onReport(report);
      }
    };
    const lines = new LineSplitter(Number.POSITIVE_INFINITY, onLine, () => {});
    const output = this.#process.stdio?.[REPORTS];
    if (output instanceof Readable) output.on("data", (chunk) => lines.push(chunk)).on("error", () => {});
    this.#process.stdin?.on("error", () => {});
    this.ended = new Promise((resolve) => {
      this.#process.on("error", (error) => resolve({ stopped: `could not be started (${error.message})`, during: "" }));
      this.#process.on("close", (code, signal) => {
        const stopped = signal ? `ran out of memory, or were killed (${signal})` : `exited with code ${code}`;
        resolve(reported ?? { stopped, during: "" });
      });
    });
  }

  send(order: Order): void {
    this.#process.stdin?.write(`${JSON.stringify(order)}\n`);
  }

  /** If it is far behind with its orders, a promise that it has read them. */
  backlog(): Promise<void> | undefined {
    const input = this.#process.stdin;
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
}
