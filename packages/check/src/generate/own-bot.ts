import { copy } from "@turnlog/base";
import { botSeedOf, type LocalPlayer, startLocally } from "@turnlog/bots/internal";
import type { Bot, Game, Random, Tagged } from "@turnlog/engine";
import { lensOf } from "@turnlog/engine/internal";
import type { GeneratedMatch } from "./player.ts";

/** One of a game's own bots, in every seat of a match whose other moves it may not have chosen. */
export class OwnBot {
  readonly name: string;
  readonly #game: Game;
  readonly #match: GeneratedMatch;
  readonly #bot: Bot;
  readonly #seed: string;
  readonly #seats: { readonly bot: LocalPlayer; stepsSeen: number }[] = [];

  /** One of the game's bots at random, if it has any. */
  static seat(game: Game, match: GeneratedMatch, random: Random): OwnBot | undefined {
    const bots = Object.entries(game.bots ?? {});
    return bots.length > 0 ? new OwnBot(game, match, random, random.pick(bots)) : undefined;
  }

  private constructor(game: Game, match: GeneratedMatch, random: Random, [name, bot]: [string, Bot]) {
    this.name = name;
    this.#game = game;
    this.#match = match;
    this.#bot = bot;
    this.#seed = String(random.float());
  }

  /** The bot's answer, or a promise of it. It is asked as `playMatch` would ask it. */
  ask(player: number): unknown {
    const game = this.#game;
    const { players, state, steps } = this.#match;
    this.#seats[player] ??= {
      bot: startLocally(this.#bot, {
        game,
        player,
        players,
        teams: this.#match.teams,
        botSeed: botSeedOf(this.#seed, player),
      }),
      stepsSeen: 0,
    };
    const seat = this.#seats[player];
    const lens = lensOf(game, player);
    const events = lens.events(steps.slice(seat.stepsSeen).flatMap((step) => step.events));
    seat.stepsSeen = steps.length;
    // The state under test changes in place, and a bot may keep its turn.
    const [view, legal] = [copy<object>(lens.state(state)), copy<Tagged[]>(this.#match.legal(player))];
    return seat.bot.choose({ id: steps.length + 1, view, events, legal });
  }
}
