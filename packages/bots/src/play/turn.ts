import { copy, InputError, sha256 } from "@turnlog/base";
import { type BotTurn, createRandom, type Game, type Random, type Simulation, type Tagged } from "@turnlog/engine";
import { type Imaginer, imaginerOf, storedNote, WorkingCopy } from "@turnlog/engine/internal";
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
    const simulate = simulatorOf(game, () => turn.view, player, random);
    this.#told = turn;
    this.events = turn.events.map((event) => copy<Tagged>(event));
    this.legal = turn.legal;
    this.random = random;
    this.deadlineMs = turn.deadlineMs;
    this.simulate = () => {
      listener?.signal?.throwIfAborted();
      return simulate();
    };
    this.note = (json) => {
      if (listener) listener.note = storedNote(json);
    };
    Object.defineProperty(this, "view", LocalTurn.#VIEW);
  }
}

/** A turn's `simulate`. It looks at the seat's view when it is first called, and imagines the secrets anew each time. */
export function simulatorOf(game: Game, look: () => object, player: number, random: Random): () => Simulation {
  let imagine: Imaginer | undefined;
  return () => {
    assertSearchable(game);
    imagine ??= imaginerOf(game, look(), player);
    return new WorkingCopy(game, imagine(random), random);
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
