import { InputError, messageOf } from "@turnlog/base";
import type { BotPlayer, BotTurn, Game, Random, Simulation, Tagged } from "@turnlog/engine";
import { describeStuck, drawFrom, nextToDraw } from "@turnlog/engine/internal";
import type { Dice } from "./dice.ts";

/** A rule threw in a position that a search had imagined. That is no fault of the bot's. */
export class SearchError extends Error {
  constructor(cause: unknown) {
    super(`in a position that a bot's search reached, ${messageOf(cause)}`, { cause });
    if (cause instanceof Error) this.stack = cause.stack;
  }
}

/** The bot that a search improves on has failed, and so the search's own bot has. */
export class BaseError extends Error {
  constructor(fault: string) {
    super(`in a position that it imagined, its base ${fault}`);
  }
}

/** A player that searches when there is a choice. */
export function searchingPlayer<View, Command, Event, State>(
  search: (turn: BotTurn) => Tagged | Promise<Tagged>,
): BotPlayer<View, Command, Event, State>;
export function searchingPlayer(search: (turn: BotTurn) => Tagged | Promise<Tagged>): BotPlayer {
  return async (turn) => {
    try {
      return turn.legal.length === 1 ? turn.legal[0] : await search(turn);
    } catch (error) {
      throw error instanceof InputError || error instanceof BaseError || error instanceof SearchError
        ? error
        : new SearchError(error);
    }
  };
}

/** Plays at random until the game ends or `steps` have been played. */
export function rollOut(game: Game, position: Simulation, steps: number, dice: Dice): void {
  let last = -1;
  for (let step = 0; step < steps && position.active.length > 0; step++) {
    const { player, legal } = nextToDraw(game, position, last) ?? stuck(position);
    position.apply(player, drawFrom(legal, dice));
    last = player;
  }
}

/** Draws a type and then a command of it, so that one way to end a turn is not lost among a hundred ways to move. */
export function pickByType(legal: readonly Tagged[], random: Random): Tagged {
  const types: string[] = [];
  for (const { type } of legal) if (!types.includes(type)) types.push(type);
  const type = random.pick(types);
  return random.pick(types.length === 1 ? legal : legal.filter((command) => command.type === type));
}

export function stuck(position: Simulation): never {
  throw new TypeError(describeStuck(position));
}
