import { counted, suggest } from "@turnlog/base";
import type { Seat } from "@turnlog/bots";
import { botNamesOf, includedBot, type JoiningBot, parseSpec, startLocally } from "@turnlog/bots/internal";
import { execBot } from "@turnlog/bots/node";
import type { Bot, Game, Match } from "@turnlog/engine";
import { closeBots, loadLocalBot } from "@turnlog/loader";
import { badParams } from "./rpc/errors.ts";

/** Gives the bot of a spec, for a seat of a game. */
export type BotSource = (game: Game, spec: string, player: number) => Seat;

/** The bots that a server offers. It keeps one for each seat of each game, which plays any number of matches. */
export class ServerBots {
  readonly #seats = new Map<string, Seat>();

  /** `specs` are those that clients may name besides bare names. */
  constructor(
    private readonly source: BotSource,
    private readonly specs: readonly string[],
    readonly deadlineMs: number,
  ) {}

  /** What a client may name. Anything else could be a path, a command, or a search without end. */
  namesFor(game: Game): string[] {
    return [...new Set([...botNamesOf(game), ...this.specs])];
  }

  assertSeatable({ game, players }: Match, bots: readonly (string | null)[]): void {
    if (bots.length !== players) {
      throw badParams(`bots: the match has ${counted(players, "seat")}. Give a bot's name or null for each.`);
    }
    const names = this.namesFor(game);
    for (const [seat, text] of bots.entries()) {
      if (text === null) continue;
      if (!names.includes(text)) throw badParams(`bots[${seat}]: no such bot here. ${suggest(text, names, "bots")}`);
      const spec = parseSpec(text);
      // It throws for a game that the bot cannot play.
      if (spec.kind === "named") includedBot(game, spec.name, spec.options, players);
    }
  }

  seat(game: Game, text: string, player: number): Seat {
    const key = JSON.stringify([game.name, text, player]);
    const spec = parseSpec(text);
    const seat =
      this.#seats.get(key) ?? (spec.kind === "exec" ? execBot(spec.command) : this.source(game, text, player));
    this.#seats.set(key, seat);
    return seat;
  }

  close(): Promise<void> {
    return closeBots([...this.#seats.values()]);
  }
}

/** Bots that think in this thread. */
export function botInThread(game: Game, spec: string): JoiningBot {
  let loading: Promise<Bot> | undefined;
  return {
    async join(start) {
      loading ??= loadLocalBot(game, spec, start.players);
      return startLocally(await loading, start);
    },
    async close() {},
  };
}
