import type { Seat } from "@turnlog/bots";
import { type LocalPlayer, plainAnswer, type RemoteStart, type RemoteTurn, startBot } from "@turnlog/bots/internal";
import type { Game } from "@turnlog/engine";
import { loadBot } from "@turnlog/loader";

/** A bot's turn, as plain data. */
export interface BotQuestion {
  /** Names the seat and its match. */
  readonly key: string;
  readonly game: string;
  readonly spec: string;
  /** It is here if the bot is to be started anew, and then the turn has every event so far. */
  readonly start?: Omit<RemoteStart, "game">;
  readonly turn: RemoteTurn & { readonly deadlineMs: number };
}

export interface BotAnswer {
  readonly command: unknown;
  readonly note?: unknown;
}

/** Somewhere for bots to think, one at a time. */
export interface BotHost {
  /** Whether a bot is still there, with what it remembers. */
  has(key: string): boolean;
  /** A rejection is a forfeit, with its message as the reason. */
  ask(question: BotQuestion): Promise<BotAnswer>;
  dismiss(key: string): void;
  close(): Promise<void>;
}

/** Bots in this thread. */
export class LocalBotHost implements BotHost {
  readonly #seated = new Map<string, LocalPlayer>();
  readonly #loaded = new Map<string, Seat>();

  constructor(private readonly games: ReadonlyMap<string, Game>) {}

  has(key: string): boolean {
    return this.#seated.has(key);
  }

  async ask(question: BotQuestion): Promise<BotAnswer> {
    const { key, start, turn } = question;
    if (start) {
      this.dismiss(key);
      const { game, bot } = await this.load(question, start.players);
      this.#seated.set(key, await startBot(bot, { ...start, game }));
    }
    return plainAnswer(this.#seated.get(key), turn);
  }

  dismiss(key: string): void {
    this.#seated.get(key)?.leave?.();
    this.#seated.delete(key);
  }

  async close(): Promise<void> {
    await Promise.all(Array.from(this.#loaded.values(), (bot) => typeof bot !== "function" && bot.close()));
  }

  /** Finds a question's bot, which for a module means compiling it the first time. */
  async load({ game: name, spec }: BotQuestion, players: number): Promise<{ game: Game; bot: Seat }> {
    const game = this.games.get(name);
    if (!game) throw new Error(`The game "${name}" is no longer at hand.`);
    const bot = this.#loaded.get(`${name} ${spec}`) ?? (await loadBot(game, spec, players, {}));
    this.#loaded.set(`${name} ${spec}`, bot);
    return { game, bot };
  }
}
