import { type BotTurn, createRandom, type Game, InputError, type Simulation, simulateFrom, type Tagged } from "turnlog";
import { copy } from "#engine";
import { sha256 } from "#platform";
import type { RemoteStart, RemoteTurn } from "./player.ts";

const BOT_SEED_LENGTH = 32;

/** A one-way hash of the match's seed. Each seat has its own, so that no bot can foretell another's dice either. */
export function botSeedOf(matchSeed: string, player: number): string {
  return sha256().update(`bot ${player} ${matchSeed}`).hex().slice(0, BOT_SEED_LENGTH);
}

/**
 * Adds dice and simulations to a turn. It is made only of what the seat was told, so it can leak nothing.
 * Once `signal` is aborted `simulate` throws, which ends a search whose answer is no longer wanted.
 */
export function toBotTurn({ game, player, botSeed }: RemoteStart, turn: RemoteTurn, signal?: AbortSignal): BotTurn {
  const { id, legal, deadlineMs } = turn;
  const random = createRandom(`${botSeed} ${id}`);
  // A bot may sort or keep what it is given, so it gets copies. They are made when it first asks.
  let view: object | undefined;
  let events: Tagged[] | undefined;
  // Search has a copy of its own: the bot may have changed its view, and rules that read a frozen one slow down for good.
  let searched: object | undefined;
  return {
    get view(): object {
      view ??= copy(turn.view);
      return view;
    },
    get events(): Tagged[] {
      events ??= copy<Tagged[]>(turn.events);
      return events;
    },
    legal,
    random,
    deadlineMs,
    simulate(): Simulation {
      signal?.throwIfAborted();
      assertSearchable(game);
      searched ??= copy(turn.view);
      return simulateFrom(game, game.imagine ? game.imagine(searched, player, random) : searched, random);
    },
  };
}

/** Throws if a search of the game could only work by looking at its secrets. */
export function assertSearchable(game: Game): void {
  if (!game.view || game.imagine) return;
  throw new InputError(
    `A bot cannot search ${game.name} without cheating: the game hides things with "view", but has no "imagine" ` +
      "to deal the secrets anew. Add imagine(view, player, random) to the game, or use a bot that does not search.",
  );
}
