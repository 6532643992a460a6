import { copy } from "@turnlog/base";
import { viewEncoderFor } from "@turnlog/bots/internal";
import { type Game, startSimulation, type Teams } from "@turnlog/engine";
import { blameRules, countPlayers, parseSetup, shapeOf, teamsOf, writeTensor } from "@turnlog/engine/internal";
import { type Actions, actionsOf } from "./actions.ts";

/** Turns a seat's view into numbers. */
interface Observer {
  readonly shape: readonly number[];
  write(view: object, player: number, numbers: Float32Array, at: number): void;
}

/** What a learner sees and can do in one game with one setup. */
export class Spaces {
  /** As the rules get it. */
  readonly setup: unknown;
  readonly players: number;
  readonly teams: Teams;
  readonly actions: Actions;
  readonly observationShape: readonly number[];
  readonly observationSize: number;
  readonly #observer: Observer;
  readonly #viewSize: number;

  constructor(
    readonly game: Game,
    /** The setup as it was given. */
    readonly setupInput: unknown,
  ) {
    try {
      this.setup = parseSetup(game, setupInput);
      this.players = countPlayers(game, copy(this.setup));
      this.teams = teamsOf(game, this.setup, this.players);
      this.actions = actionsOf(game, this.setup);
      this.#observer = observerOf(game, setupInput);
    } catch (error) {
      throw blameRules(game.name, { step: 0 }, error);
    }
    this.#viewSize = this.#observer.shape.reduce((size, length) => size * length, 1);
    this.observationSize = this.#viewSize + (this.actions.isComposed ? this.actions.count : 0);
    this.observationShape = this.actions.isComposed ? [this.observationSize] : this.#observer.shape;
  }

  /** Writes an observation from `at` on: the view, and with composed actions those `taken` towards a command. */
  observe(view: object, player: number, taken: readonly number[] | undefined, numbers: Float32Array, at: number): void {
    this.#observer.write(view, player, numbers, at);
    if (!this.actions.isComposed) return;
    const start = at + this.#viewSize;
    numbers.fill(0, start, start + this.actions.count);
    // The whole part counts how often an action was taken, and the fraction tells when.
    for (const [place, action] of taken?.entries() ?? []) numbers[start + action] += 1 + 2 ** -(place + 1);
  }
}

function observerOf(game: Game, setup: unknown): Observer {
  if (!game.observe) {
    const encoder = viewEncoderFor(game, setup);
    return { shape: [encoder.size], write: (view, player, numbers, at) => encoder.encode(view, player, numbers, at) };
  }
  const shape = shapeOf(game.observe?.(startSimulation(game, { setup, seed: "shape" }).view(0), 0));
  return { shape, write: (view, player, numbers, at) => writeTensor(game.observe?.(view, player), shape, numbers, at) };
}
