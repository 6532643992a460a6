import { type ChildProcess, fork } from "node:child_process";
import { waitAtMost } from "@turnlog/base";
import { STOP_REASON_DESCRIPTOR } from "../limits.ts";
import type { Answer } from "../rules/question.ts";
import { type FromWorker, type ToWorker, unpackFailure } from "./messages.ts";
import { WorkerStopped } from "./workers.ts";

const STDERR = 2;
/** By default V8 lets a heap grow to four times what is in use before it collects the garbage. */
const WORKER_FLAGS = ["--heap-growing-percent=50"];
/** How long a worker has to end its bots' programs. */
const CLOSING_MS = 1500;

/** A worker that was killed from outside, or crashed with no word of why. Its job may be innocent. */
export class WorkerKilled extends WorkerStopped {}

/** The server's hold on a worker's process. A thread would not do: some allocations that fail end a whole process. */
export class Child {
  /** Resolves once the process has ended. */
  readonly ended: Promise<void>;
  readonly #process: ChildProcess;
  #pending: { resolve(answer: Answer): void; reject(error: unknown): void; seat?: number } | undefined;

  constructor(onWarning: (error: unknown) => void) {
    const module = new URL("./worker-process.js", import.meta.url);
    // What a game prints goes to standard error, since standard output may carry the replies.
    const child = fork(module, [String(process.pid)], {
      execArgv: WORKER_FLAGS,
      stdio: ["ignore", STDERR, STDERR, "ipc", "pipe"],
    });
    let reason = "";
    child.stdio?.[STOP_REASON_DESCRIPTOR]?.on("error", () => {}).on("data", (text) => (reason += text));
    child.on("message", (message: FromWorker) => {
      if ("warning" in message) onWarning(unpackFailure(message.warning));
      else if ("failure" in message) this.#pending?.reject(unpackFailure(message.failure));
      else if ("answer" in message) this.#pending?.resolve(message.answer);
      else if (this.#pending) this.#pending.seat = message.blame;
    });
    this.#process = child;
    this.ended = new Promise((resolve) => {
      const end = (error: WorkerStopped): void => {
        resolve();
        this.#pending?.reject(error);
      };
      child.on("error", (error) => child.pid ?? end(new WorkerStopped(`could not be started (${error.message})`)));
      child.on("close", (code, signal) => {
        const seat = this.#pending?.seat;
        if (reason || !signal) end(new WorkerStopped(reason || `exited with code ${code}`, seat));
        else end(new WorkerKilled(`ran out of memory, or were killed (${signal})`, seat));
      });
    });
  }

  /** Sends a message that gets a reply. One at a time. */
  request<Result>(message: ToWorker): Promise<Answer<Result>>;
  request(message: ToWorker): Promise<Answer> {
    return new Promise((resolve, reject) => {
      this.#pending = { resolve, reject };
      this.send(message);
    });
  }

  /** A message that cannot be sent is lost with its process, whose end is what counts. */
  send(message: ToWorker): void {
    if (this.#process.connected) this.#process.send(message, () => {});
  }

  async close(): Promise<void> {
    const child = this.#process;
    if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) return;
    const exited = new Promise((resolve) => child.once("exit", resolve));
    if (child.connected) child.disconnect();
    await waitAtMost(CLOSING_MS, exited);
    child.kill("SIGKILL");
    await exited;
  }
}
