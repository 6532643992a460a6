import { describeProblem, messageOf, validate } from "@turnlog/base";
import type { Bot, BotPlayer, BotStart, BotTurn, Game, Simulation, Tagged, Teams } from "@turnlog/engine";
import { isTagged } from "@turnlog/engine/internal";
import { quoted } from "../play/endings.ts";
import { isThenable } from "../play/local-player.ts";
import { BaseError, SearchError } from "./playout.ts";

/** The bot that a search improves on. It is started anew for every imagined match, as it would be after a fork. */
export class BaseBot {
  readonly game: Game;
  readonly players: number;
  readonly teams: Teams;
  /** All that the searching seat has seen. The imagined seats are given it too, since their own is not known. */
  readonly history: Tagged[] = [];
  /** Whether it has ever asked for its events. Until then, playouts are spared the cost of keeping them. */
  readsEvents = false;
  readonly #bot: Bot;

  constructor(bot: Bot, { game, players, teams }: BotStart) {
    this.#bot = bot;
    this.game = game;
    this.players = players;
    this.teams = teams;
  }

  /** To be called on every real turn. */
  observe({ events }: BotTurn): void {
    for (const event of events) this.history.push(event);
  }

  /** Seats it in an imagined match. What it answers has been accepted by the rules. */
  seat(player: number, position: Simulation): (turn: BotTurn) => Tagged | Promise<Tagged> {
    const { game, players, teams } = this;
    let choose: BotPlayer | undefined;
    return (turn) => {
      let answer: Tagged | Promise<Tagged>;
      try {
        choose ??= this.#bot({ game, player, players, teams, options: {} });
        answer = choose(turn);
      } catch (error) {
        return fail(error);
      }
      const accept = (command: unknown): Tagged => this.#accepted(command, turn.legal, position, player);
      return isThenable(answer) ? Promise.resolve(answer).then(accept, fail) : accept(answer);
    };
  }

  // A simulation checks nothing, and what it made of a bad command would pass for a result.
  #accepted(command: unknown, legal: readonly Tagged[], { state }: Simulation, player: number): Tagged {
    if (!isTagged(command)) throw new BaseError(`sent ${quoted(command)}, which is not a command`);
    if (legal.includes(command)) return command;
    const parsed = validate(this.game.schemas.command, command);
    const refusal = parsed.ok
      ? this.game.refuse(state, parsed.value, player)?.message
      : describeProblem(parsed.problem);
    if (refusal === undefined) return command;
    throw new BaseError(`sent ${quoted(command)}, which was refused: ${refusal}`);
  }
}

function fail(error: unknown): never {
  throw error instanceof SearchError || error instanceof BaseError
    ? error
    : new BaseError(`threw: ${messageOf(error)}`);
}
