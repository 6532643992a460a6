import { isContainer, messageOf } from "@turnlog/base";
import { lateReason } from "../play/endings.ts";
import { isFault } from "../play/local-player.ts";
import type { RemotePlayer, RemoteStart } from "../play/player.ts";
import type { ExternalBot } from "../play/seat.ts";
import type { Channel } from "./channel.ts";
import { assertReady, commandIn, type Message, startMessage } from "./protocol.ts";

/** A turn's deadline when none is set, so that a bot that hangs never hangs the run. */
const DEFAULT_DEADLINE_MS = 10_000;
const DEFAULT_STARTUP_MS = 10_000;
/** How long a bot has to end by itself once its input is closed. */
const SHUTDOWN_MS = 1000;
/** When this many wait and all have played a seed, the next to play it replaces one, so that memory has a limit. */
const MAX_IDLE = 8;

/** How to run an external bot. */
export interface ExecOptions {
  /** How long it may take to answer `start`. By default, 10 seconds. */
  readonly startupMs?: number;
}

/** Speaks the protocol over channels: keeps those that behave for the next match, and replaces those that fail. */
export class ChannelBot implements ExternalBot {
  readonly #open: () => Channel;
  readonly #startupMs: number;
  /** Each with the shared seeds that it has played. */
  readonly #channels = new Map<Channel, Set<string>>();
  #idle: Channel[] = [];
  #closings = 0;

  constructor(
    open: () => Channel,
    { startupMs = DEFAULT_STARTUP_MS }: ExecOptions,
    private readonly isProgram = false,
  ) {
    this.#open = open;
    this.#startupMs = startupMs;
  }

  /**
   * Takes a seat in a match. A rejection is a forfeit.
   * No channel plays a `sharedSeed` twice, because it could remember that seed's secrets.
   */
  async join(start: RemoteStart, sharedSeed?: string): Promise<RemotePlayer> {
    const [kept, closings] = [this.#takeIdle(sharedSeed), this.#closings];
    // What a bot does after a match, such as exit, must not cost it the next, or results would depend on their order.
    const player = kept && (await this.#greet(kept, start).catch(() => undefined));
    if (player) return player;
    if (closings !== this.#closings) throw new Error("It was stopped.");
    const channel = this.#open();
    this.#channels.set(channel, new Set(sharedSeed === undefined ? [] : [sharedSeed]));
    return this.#greet(channel, start);
  }

  async close(): Promise<void> {
    const idle = this.#idle;
    this.#idle = [];
    this.#closings++;
    await Promise.all(
      [...this.#channels.keys()].map((channel) => this.#drop(channel, idle.includes(channel) ? SHUTDOWN_MS : 0)),
    );
  }

  #takeIdle(sharedSeed: string | undefined): Channel | undefined {
    if (sharedSeed === undefined) return this.#idle.pop();
    const index = this.#idle.findLastIndex((channel) => !this.#channels.get(channel)?.has(sharedSeed));
    if (index < 0) {
      for (const spare of this.#idle.splice(MAX_IDLE - 1)) void this.#drop(spare, SHUTDOWN_MS);
      return undefined;
    }
    const [channel] = this.#idle.splice(index, 1);
    this.#channels.get(channel)?.add(sharedSeed);
    return channel;
  }

  async #greet(channel: Channel, start: RemoteStart): Promise<RemotePlayer> {
    try {
      assertReady(await channel.ask(startMessage(start), this.#startupMs, notReadyReason));
    } catch (error) {
      throw await this.#failure(channel, error);
    }
    let isThinking = false;
    return {
      choose: async ({ id, view, events, legal, deadlineMs = DEFAULT_DEADLINE_MS }, listener) => {
        isThinking = true;
        try {
          const turn: Message = { type: "turn", id, view, events, legal, deadlineMs };
          const reply = await channel.ask(turn, deadlineMs, lateReason);
          const command = commandIn(reply, id, legal);
          if (listener && isContainer(reply)) listener.note = reply.note;
          isThinking = false;
          return command;
        } catch (error) {
          throw await this.#failure(channel, error);
        }
      },
      leave: (end) => {
        if (isThinking || !this.#channels.has(channel)) return void this.#drop(channel);
        if (end) channel.send({ type: "end", ...end } satisfies Message);
        this.#idle.push(channel);
      },
      isProgram: this.isProgram,
      isLost: () => channel.isLost,
      expel: async () => {
        await this.#drop(channel);
        return channel.stderrTail;
      },
    };
  }

  async #failure(channel: Channel, error: unknown): Promise<unknown> {
    await this.#drop(channel);
    return isFault(error) ? new Error(messageOf(error) + channel.stderrTail) : error;
  }

  async #drop(channel: Channel, graceMs = 0): Promise<void> {
    await channel.stop(graceMs);
    this.#channels.delete(channel);
  }
}

function notReadyReason(limitMs: number): string {
  const limit = limitMs.toLocaleString("en-US");
  return `It did not answer "start" within ${limit} ms. Does it end each reply with a newline, and flush?`;
}
