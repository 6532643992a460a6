import { copy, roughSize, snapshot } from "@turnlog/base";
import { foldInPlace } from "./fold.ts";
import type { Game } from "./game.ts";
import type { Step, Tagged } from "./rules.ts";

/** In characters of JSON. Large states get more, so that `WANTED` of them fit, but never more than the most. */
const BUDGET = { least: 2 * 2 ** 20, most: 16 * 2 ** 20 };
const WANTED = 256;
/** What a checkpoint costs beside its state. */
const OVERHEAD = 100;

/** The state after a step. Nobody may change it. */
export interface Checkpoint<State = object> {
  readonly step: number;
  readonly state: State;
}

interface Entry<C> {
  readonly checkpoint: C;
  /** `undefined` for a base, which is never dropped and so is outside the budget. */
  readonly size: number | undefined;
}

/**
 * States at even intervals, so that a seek folds only a few steps wherever it goes. Past a budget every other one is
 * dropped, so that a long match with a large state still fits in memory. Matches and records both seek through this.
 */
export class Checkpoints<C extends Checkpoint> {
  #interval: number;
  #entries: Entry<C>[] = [];
  #size = 0;

  /** `interval` is how many steps lie between checkpoints until the budget is used up. */
  constructor(interval: number) {
    this.#interval = interval;
  }

  /** The checkpoints that the steps before them do not lead to: the start, and each fork with new dice or rules. */
  get bases(): C[] {
    return this.#entries.filter(({ size }) => size === undefined).map(({ checkpoint }) => checkpoint);
  }

  addBase(checkpoint: C): void {
    this.#entries.push({ checkpoint, size: undefined });
  }

  /** Whether the state after this step is worth offering. */
  isDue(step: number): boolean {
    return step % this.#interval === 0;
  }

  /** Adds the checkpoint of a step that is due. Steps come in order. */
  add(checkpoint: C): void {
    const size = roughSize(checkpoint.state) + OVERHEAD;
    const budget = Math.min(BUDGET.most, Math.max(BUDGET.least, WANTED * size));
    this.#entries.push({ checkpoint, size });
    this.#size += size;
    while (this.#size > budget) {
      this.#interval *= 2;
      this.#keep(this.#entries.filter((entry) => entry.size === undefined || this.isDue(entry.checkpoint.step)));
    }
  }

  /** A state made fit to be the next checkpoint's. It shares with the last all that has not changed. */
  snapshotOf(state: C["state"]): C["state"] {
    return snapshot(this.#entries[this.#entries.length - 1].checkpoint.state, state);
  }

  /** The last checkpoint at or before a step. */
  before(step: number): C {
    return this.#entries[this.#countUpTo(step) - 1].checkpoint;
  }

  /** A fresh, writable state after a step, folded from the checkpoint before it. */
  stateAt<State extends object, Event extends Tagged>(
    this: Checkpoints<Checkpoint<State>>,
    game: Game<State, Tagged, Event>,
    steps: { step(step: number): Step<Tagged, Event> },
    step: number,
  ): State {
    const from = this.before(step);
    const state = copy<State>(from.state);
    for (let next = from.step + 1; next <= step; next++) foldInPlace(game, state, steps.step(next).events);
    return state;
  }

  /** Drops those after a step. */
  truncate(step: number): void {
    const entries = this.#entries;
    while (entries[entries.length - 1].checkpoint.step > step) this.#size -= entries.pop()?.size ?? 0;
  }

  /** An independent list of the same checkpoints. */
  clone(): Checkpoints<C> {
    const clone = new Checkpoints<C>(this.#interval);
    clone.#entries = this.#entries.slice();
    clone.#size = this.#size;
    return clone;
  }

  #keep(entries: Entry<C>[]): void {
    this.#entries = entries;
    this.#size = entries.reduce((total, { size }) => total + (size ?? 0), 0);
  }

  #countUpTo(step: number): number {
    let [low, high] = [0, this.#entries.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.#entries[middle].checkpoint.step <= step) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
