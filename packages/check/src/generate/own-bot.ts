import type { Bot, BotPlayer, Game, Random, Tagged } from "turnlog";
import { copy, isContainer, lensOf, simulateFrom } from "#engine";
import type { Table } from "./player.ts";

/** One of a game's own bots, in every seat of a match whose other moves it may not have chosen. */
export class OwnBot {
  readonly name: string;
  readonly #game: Game;
  readonly #table: Table;
  readonly #bot: Bot;
  readonly #random: Random;
  readonly #seats: { readonly choose: BotPlayer; stepsSeen: number }[] = [];

  /** One of the game's bots at random, if it has any. */
  static seat(game: Game, table: Table, random: Random): OwnBot | undefined {
    const bots = Object.entries(game.bots ?? {});
    return bots.length > 0 ? new OwnBot(game, table, random, random.pick(bots)) : undefined;
  }

  private constructor(game: Game, table: Table, random: Random, [name, bot]: [string, Bot]) {
    this.name = name;
    this.#game = game;
    this.#table = table;
    this.#bot = bot;
    this.#random = random;
  }

  /** The bot's answer. It is given copies, as it may keep them, and must not be able to touch the state under test. */
  ask(player: number): Tagged | Promise<Tagged> {
    const [game, random] = [this.#game, this.#random];
    const { players, state, steps } = this.#table;
    this.#seats[player] ??= { choose: this.#bot({ game, player, players, options: {} }), stepsSeen: 0 };
    const seat = this.#seats[player];
    const lens = lensOf(game, player);
    const view = copy<object>(lens.state(state));
    const events = lens.events(steps.slice(seat.stepsSeen).flatMap((step) => step.events));
    seat.stepsSeen = steps.length;
    return seat.choose({
      view,
      events,
      legal: copy<Tagged[]>(this.#table.legal(player)),
      random,
      simulate: () => {
        if (game.view && !game.imagine) throw new TypeError("simulate() needs imagine in a game with view");
        return simulateFrom(game, game.imagine?.(view, player, random) ?? view, random);
      },
    });
  }
}

export function isPromise<T>(answer: T | Promise<T>): answer is Promise<T> {
  return isContainer(answer) && typeof answer.then === "function";
}
