import { messageOf } from "@turnlog/base";
import type { ExternalBot } from "@turnlog/bots";
import { answerMessages, Channel, ChannelBot, type Message } from "@turnlog/bots/internal";
import type { Bot, Game } from "@turnlog/engine";
import { botNamed } from "./bot-names.ts";

/** A slow network may take long to bring the worker's script. */
const STARTUP_MS = 60_000;

/** As much of a Web Worker as a bot needs. */
export interface BotWorker {
  /** As a `Worker`'s. */
  postMessage(message: unknown): void;
  /** As a `Worker`'s. */
  addEventListener(type: "message" | "error", listener: (event: object) => void): void;
  /** As a `Worker`'s. */
  terminate(): void;
}

/** A bot that thinks in a Web Worker, for at most ten seconds a turn. The worker's script calls `runBot`. */
export function workerBot(startWorker: () => BotWorker): ExternalBot {
  return new ChannelBot(() => new WorkerChannel(startWorker()), { startupMs: STARTUP_MS });
}

/** In a Web Worker's script: answers for a `workerBot`. `bot` is a spec such as `"mcts"`, or a function. */
export function runBot(game: Game, bot: string | Bot): void {
  const answer = answerMessages(async ({ players }) => [
    game,
    typeof bot === "string" ? botNamed(game, bot, players) : bot,
  ]);
  const scope: Pick<BotWorker, "postMessage" | "addEventListener"> = Reflect.get(globalThis, "self");
  scope.addEventListener("message", (event) => {
    const message: Message = Reflect.get(event, "data");
    answer(message)
      .then((reply) => reply && scope.postMessage({ reply }))
      .catch((error) => scope.postMessage({ failure: messageOf(error) }));
  });
}

class WorkerChannel extends Channel {
  readonly #worker: BotWorker;

  constructor(worker: BotWorker) {
    super();
    this.#worker = worker;
    worker.addEventListener("message", (event) => {
      const { reply, failure }: { reply?: unknown; failure?: string } = Reflect.get(event, "data");
      if (failure === undefined) this.reply(reply);
      else this.fail(new Error(failure));
    });
    worker.addEventListener("error", (event) => {
      this.fail(new Error(`Its worker failed: ${Reflect.get(event, "message") ?? "the script did not load"}.`));
    });
  }

  send(message: object): void {
    this.#worker.postMessage(message);
  }

  async stop(): Promise<void> {
    this.fail(new Error("It was stopped."));
    this.#worker.terminate();
  }
}
