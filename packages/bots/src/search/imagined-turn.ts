import { copy } from "@turnlog/base";
import type { BotTurn, Game, Random, Simulation, Tagged } from "@turnlog/engine";
import type { SeatToAct } from "@turnlog/engine/internal";
import { simulatorOf } from "../play/turn.ts";

/** Where an imagined turn takes place. */
export interface Imagined {
  readonly game: Game;
  readonly position: Simulation;
  /** The base's dice. */
  readonly random: Random;
}

/** A base's turn in an imagined match. Its view and its events are made only if the base asks for them. */
export class ImaginedTurn implements BotTurn {
  // They are own properties, so that spreading a turn keeps them.
  static readonly #VIEW: PropertyDescriptor = {
    enumerable: true,
    get(this: ImaginedTurn): object {
      this.#view ??= copy(this.#look());
      return this.#view;
    },
  };
  static readonly #EVENTS: PropertyDescriptor = {
    enumerable: true,
    get(this: ImaginedTurn): Tagged[] {
      this.#events ??= copy<Tagged[]>(this.#recall());
      return this.#events;
    },
  };

  declare readonly view: object;
  declare readonly events: readonly Tagged[];
  readonly legal: readonly Tagged[];
  readonly random: Random;
  readonly deadlineMs: number | undefined;
  readonly simulate: () => Simulation;
  readonly note = ignore;
  readonly #look: () => object;
  readonly #recall: () => Tagged[];
  #view: object | undefined;
  #events: Tagged[] | undefined;

  constructor(
    { game, position, random }: Imagined,
    { player, legal }: SeatToAct,
    recall: () => Tagged[],
    deadlineMs?: number,
  ) {
    this.#look = () => position.view(player);
    this.#recall = recall;
    this.legal = legal;
    this.random = random;
    this.deadlineMs = deadlineMs;
    this.simulate = simulatorOf(game, this.#look, player, random);
    Object.defineProperty(this, "view", ImaginedTurn.#VIEW);
    Object.defineProperty(this, "events", ImaginedTurn.#EVENTS);
  }
}

function ignore(): void {}
