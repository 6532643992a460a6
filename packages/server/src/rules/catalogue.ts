import { counted, InputError, suggest } from "@turnlog/base";
import type { Seat } from "@turnlog/bots";
import { botNamesOf, includedBot, type JoiningBot, parseSpec, startBot } from "@turnlog/bots/internal";
import { execBot } from "@turnlog/bots/node";
import type { Bot, Game, Match } from "@turnlog/engine";
import { closeBots, loadLocalBot, POLICY_BOT, policyPathOf, readPolicyBot } from "@turnlog/loader";
import { openTimeline, type Timeline } from "@turnlog/record";
import { DEFAULT_BOT_DEADLINE_MS } from "../limits.ts";
import { badParams, RpcError } from "../rpc/errors.ts";

/** A bot that is late is refused when it answers. One that never does is stopped so much later. */
const GRACE_MS = 1000;
/** Compiling a user's files is not held to the limit of a step. */
export const LOADING_MS = 60_000;

/** Far slower than any machine reads a record. */
export const CHARACTERS_PER_MS = 500;

/** Stops a worker whose job takes too long. */
export interface Watchdog {
  /** Starts the job's time anew, with so much more than a step may take. */
  allow(extraMs: number): void;
  /** Names the seat whose bot is to blame if the worker is stopped from now on. */
  blame(seat: number): void;
}

/** Which bots clients may seat, and how long those may think. */
export interface BotSettings {
  readonly bots?: readonly string[];
  readonly botDeadlineMs?: number;
}

/** The games and the bots that a worker has. A client's names are only ever looked up here. */
export class Catalogue {
  readonly games = new Map<string, Game>();
  readonly botDeadlineMs: number;
  readonly #specs: readonly string[];
  /** One for each seat of each game, so that no instance of a module sees two seats of a match. */
  readonly #bots = new Map<string, Seat>();
  /** Those that have been read to see which matches they fit. */
  readonly #policies = new Map<string, Bot>();

  constructor(
    games: readonly Game[],
    { bots = [], botDeadlineMs = DEFAULT_BOT_DEADLINE_MS }: BotSettings,
    /** It changes whenever the games are loaded anew. */
    readonly edition: string,
    readonly watchdog: Watchdog,
  ) {
    for (const game of games) {
      if (this.games.has(game.name))
        throw new InputError(`Two games are named "${game.name}". Rename one, or serve one.`);
      this.games.set(game.name, game);
    }
    this.#specs = bots;
    this.botDeadlineMs = botDeadlineMs;
  }

  game(name: string): Game {
    const game = this.games.get(name);
    if (game) return game;
    throw new RpcError("invalidParams", `This server has no such game. ${suggest(name, this.games.keys(), "games")}`);
  }

  /** Reads a record with its game, and gives the present job the time for that. */
  open({ game, file, content }: { game: string; file: string; content: string }): Timeline {
    this.watchdog.allow(content.length / CHARACTERS_PER_MS);
    return openTimeline(this.game(game), { file, content });
  }

  /** What a client may name. Anything else could be a path, a command, or a search without end. */
  botNamesFor(game: Game): string[] {
    return [...new Set([...botNamesOf(game), ...this.#specs])];
  }

  assertSeatable({ game, players, teams }: Match, bots: readonly (string | null)[]): void {
    if (bots.length !== players) {
      throw badParams(`bots: the match has ${counted(players, "seat")}. Give a bot's name or null for each.`);
    }
    const names = this.botNamesFor(game);
    for (const [seat, text] of bots.entries()) {
      if (text === null) continue;
      if (!names.includes(text)) throw badParams(`bots[${seat}]: no such bot here. ${suggest(text, names, "bots")}`);
      const spec = parseSpec(text);
      if (spec.kind !== "named") continue;
      // Both throw for a match that the bot cannot play.
      if (includedBot(game, spec.name, spec.options, players) || spec.name !== POLICY_BOT) continue;
      this.#policy(game, policyPathOf(spec.options))({ game, player: seat, players, teams, options: {} });
    }
  }

  /** A bot for a seat, which tells the watchdog when it runs. */
  seat(game: Game, text: string, player: number): JoiningBot {
    const begin = (extraMs: number): void => {
      this.watchdog.blame(player);
      this.watchdog.allow(extraMs);
    };
    return {
      join: async (start) => {
        begin(LOADING_MS);
        const bot = await startBot(await this.#load(game, text, player, start.players), start);
        const choose: typeof bot.choose = (turn, listener) => {
          begin(this.botDeadlineMs + GRACE_MS);
          return bot.choose(turn, listener);
        };
        return { ...bot, choose };
      },
      async close() {},
    };
  }

  close(): Promise<void> {
    return closeBots([...this.#bots.values()]);
  }

  #policy(game: Game, file: string): Bot {
    const key = JSON.stringify([game.name, file]);
    if (!this.#policies.has(key)) this.watchdog.allow(LOADING_MS);
    const bot = this.#policies.get(key) ?? readPolicyBot(game, file);
    this.#policies.set(key, bot);
    return bot;
  }

  async #load(game: Game, text: string, player: number, players: number): Promise<Seat> {
    const key = JSON.stringify([game.name, text, player]);
    const spec = parseSpec(text);
    const bot =
      this.#bots.get(key) ?? (spec.kind === "exec" ? execBot(spec.command) : await loadLocalBot(game, text, players));
    this.#bots.set(key, bot);
    return bot;
  }
}
