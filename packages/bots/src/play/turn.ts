import { copy, InputError, sha256 } from "@turnlog/base";
import {
  type BotTurn,
  createRandom,
  type Game,
  type Random,
  type Simulation,
  simulateFrom,
  type Tagged,
} from "@turnlog/engine";
import { storedNote } from "@turnlog/engine/internal";
import type { BotView, RemoteStart, RemoteTurn, TurnListener } from "./player.ts";

const BOT_SEED_LENGTH = 32;

/** A one-way hash of the match's seed. Each seat has its own, so that no bot can foretell another's dice either. */
export function botSeedOf(matchSeed: string, player: number): string {
  return sha256().update(`bot ${player} ${matchSeed}`).hex().slice(0, BOT_SEED_LENGTH);
}

/** A turn with dice and simulations. It is made only of what the seat was told, so it can leak nothing. */
export class LocalTurn implements BotTurn {
  // A bot may sort or keep what it is given, so it gets copies. That of the view, which may be large, is made when it
  // first asks. It is an own property, so that spreading a turn keeps it, with one getter for all, which V8 keeps fast.
  static readonly #VIEW: PropertyDescriptor = {
    enumerable: true,
    get(this: LocalTurn): object {
      this.#view ??= copy(this.#told.view);
      return this.#view;
    },
  };

  declare readonly view: object;
  readonly events: readonly Tagged[];
  readonly legal: readonly Tagged[];
  readonly random: Random;
  readonly deadlineMs: number | undefined;
  readonly simulate: () => Simulation;
  readonly note: (json: unknown) => void;
  readonly #told: BotView;
  #view: object | undefined;

  /** Once the listener's `signal` is aborted `simulate` throws, which ends a search whose answer is no longer wanted. */
  constructor({ game, player, botSeed }: RemoteStart, turn: RemoteTurn, listener?: TurnListener) {
    const random = createRandom(`${botSeed} ${turn.id}`);
    // Search has its own copy: the bot may have changed its view, and rules that read a frozen one slow down for good.
    let searched: object | undefined;
    this.#told = turn;
    this.events = turn.events.map((event) => copy<Tagged>(event));
    this.legal = turn.legal;
    this.random = random;
    this.deadlineMs = turn.deadlineMs;
    this.simulate = () => {
      listener?.signal?.throwIfAborted();
      searched ??= copy(turn.view);
      return simulateView(game, searched, player, random);
    };
    this.note = (json) => {
      if (listener) listener.note = storedNote(json);
    };
    Object.defineProperty(this, "view", LocalTurn.#VIEW);
  }
}

/** A simulation of a position that fits a seat's view, with the secrets imagined. */
export function simulateView(game: Game, view: object, player: number, random: Random): Simulation {
  assertSearchable(game);
  return simulateFrom(game, game.imagine ? game.imagine(view, player, random) : view, random);
}

/** Throws if a search of the game could only work by looking at its secrets. */
export function assertSearchable(game: Game): void {
  if (!game.view || game.imagine) return;
  throw new InputError(
    `A bot cannot search ${game.name} without cheating: the game hides things with "view", but has no "imagine" ` +
      "to deal the secrets anew. Add imagine(view, player, random) to the game, or use a bot that does not search.",
  );
}
