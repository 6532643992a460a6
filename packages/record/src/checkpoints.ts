import { copy } from "#engine";

const FIRST_INTERVAL = 16;
// In characters of JSON. Past it, every other checkpoint goes: a long record of a large state must still fit in memory.
const BUDGET = 2 * 2 ** 20;
const FEWEST = 256;

/** Copies of the state at even intervals, so that a seek folds only a few steps wherever it goes. */
export class Checkpoints {
  #interval = FIRST_INTERVAL;
  #states: object[] = [];
  #most = FEWEST;

  /** Offers the state after a step. Steps come in order, from 0; a rebase offers its step again. */
  offer(step: number, state: object): void {
    if (step % this.#interval !== 0) return;
    this.#states[step / this.#interval] = copy(state);
    if (this.#states.length <= this.#most) return;
    this.#most = Math.max(FEWEST, BUDGET / JSON.stringify(state).length);
    if (this.#states.length <= this.#most) return;
    this.#states = this.#states.filter((_, index) => index % 2 === 0);
    this.#interval *= 2;
  }

  /** The last checkpoint at or before a step. Its state must be copied before it is changed. */
  before(step: number): { step: number; state: object } {
    const index = Math.floor(step / this.#interval);
    return { step: index * this.#interval, state: this.#states[index] };
  }
}
