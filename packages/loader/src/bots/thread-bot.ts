import { Worker } from "node:worker_threads";
import { waitAtMost } from "@turnlog/base";
import type { ExternalBot } from "@turnlog/bots";
import { Channel, ChannelBot } from "@turnlog/bots/internal";
import type { ExecOptions } from "@turnlog/bots/node";
import type { GameOrigin } from "../games.ts";
import { type Thrown, unpack } from "../thrown.ts";

/** A thread that is inside a call to the system cannot be ended until that returns. */
const TERMINATION_MS = 500;

/** What a bot's thread loads. */
export interface ThreadData {
  readonly game: GameOrigin;
  /** A module, or a search whose base is one. */
  readonly spec: string;
}

/** What a bot's thread sends. */
export type ThreadMessage = { readonly reply: unknown } | { readonly thrown: Thrown } | { readonly printed: string };

/** A module bot in a thread of its own, where a deadline can stop even an endless loop. */
export function threadBot(data: ThreadData, options: ExecOptions): ExternalBot {
  return new ChannelBot(() => new ThreadChannel(data), options);
}

class ThreadChannel extends Channel {
  readonly #worker: Worker;

  constructor(workerData: ThreadData) {
    super();
    this.#worker = new Worker(new URL("./bot-thread.js", import.meta.url), { workerData });
    this.#worker.on("message", (message: ThreadMessage) => {
      if ("reply" in message) this.reply(message.reply);
      else if ("printed" in message) this.captureStderr(message.printed);
      else this.fail(unpack(message.thrown));
    });
    this.#worker.on("error", (error) => this.fail(new Error(`It threw ${String(error)}`)));
    this.#worker.on("exit", (code) => this.fail(new Error(`It exited with code ${code}.`)));
    this.#worker.unref();
  }

  send(message: object): void {
    this.#worker.postMessage(message);
  }

  stop(): Promise<void> {
    this.fail(new Error("It was stopped."));
    return waitAtMost(TERMINATION_MS, this.#worker.terminate());
  }
}
