import { Channel, ChannelBot, type Message } from "@turnlog/bots/internal";
import type { BotSource } from "../bots.ts";
import { Child } from "./child.ts";
import { LOADING_MS } from "./parent.ts";
import type { GameList } from "./protocol.ts";

/** What a bots' process is sent. A channel's number tells its bot from the others. */
export type BotRequest =
  | { readonly load: GameList }
  | { readonly channel: number; readonly spec: string; readonly message: Message }
  | { readonly close: number };

export type BotResponse = { readonly reply: unknown } | { readonly failure: string };

/** Bots that think in so many processes, each of which many bots share. */
export function botsInProcesses(games: GameList, count: number): BotSource {
  const processes = Array.from({ length: count }, () => new BotProcess(games));
  let opened = 0;
  const open = (spec: string): Channel => new SharedChannel(processes[++opened % count], opened, spec);
  return (_game, spec) => new ChannelBot(() => open(spec), { startupMs: LOADING_MS });
}

/** A process in which one bot thinks at a time. It starts with the first question, and again after a bot has ended it. */
class BotProcess {
  /** Those whose bots live in it. */
  readonly channels = new Set<SharedChannel>();
  #child: Child<BotRequest, BotResponse> | undefined;
  #settle: ((response: BotResponse) => void) | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly games: GameList) {}

  /** Runs a job once those before it have ended. */
  inTurn(job: () => Promise<void> | undefined): void {
    this.#queue = this.#queue.then(job);
  }

  /** Resolves when the bot has answered, or the process has ended. */
  ask(request: BotRequest): Promise<BotResponse> {
    this.#child ??= this.#start();
    this.#child.send(request);
    return new Promise((resolve) => {
      this.#settle = resolve;
    });
  }

  tell(request: BotRequest): void {
    this.#child?.send(request);
  }

  #start(): Child<BotRequest, BotResponse> {
    const module = new URL("./bot-process.js", import.meta.url);
    const child = new Child<BotRequest, BotResponse>(module, (response) => this.#settle?.(response));
    child.send({ load: this.games });
    child.ended.then(({ stopped }) => {
      this.#child = undefined;
      for (const channel of this.channels) channel.lose();
      this.#settle?.({ failure: `It, or the rules that it ran, ${stopped}.` });
    });
    return child;
  }
}

/** The line to one bot in a shared process. Its time starts when the process is free. */
class SharedChannel extends Channel {
  #answering: Promise<void> | undefined;

  constructor(
    private readonly process: BotProcess,
    private readonly id: number,
    private readonly spec: string,
  ) {
    super();
  }

  override ask(message: Message, limitMs: number, lateReason: (limitMs: number) => string): Promise<unknown> {
    return new Promise((resolve) => {
      this.process.inTurn(() => {
        resolve(super.ask(message, limitMs, lateReason));
        return this.#answering;
      });
    });
  }

  send(message: Message): void {
    if (message.type === "end") return;
    this.process.channels.add(this);
    this.#answering = this.process.ask({ channel: this.id, spec: this.spec, message }).then((response) => {
      this.#answering = undefined;
      if ("reply" in response) this.reply(response.reply);
      else this.fail(new Error(response.failure));
    });
  }

  /** The process has ended. That is the fault of the bot that was thinking, and of no other. */
  lose(): void {
    this.process.channels.delete(this);
    if (this.#answering) return;
    this.isLost = true;
    this.fail(new Error("Its process was ended by another bot."));
  }

  async stop(): Promise<void> {
    this.fail(new Error("It was stopped."));
    if (this.process.channels.delete(this)) this.process.tell({ close: this.id });
  }
}
