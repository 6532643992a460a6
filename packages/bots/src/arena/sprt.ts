import { InputError } from "@turnlog/base";
import { expectedScore } from "./elo.ts";

/** The chance of each wrong verdict. */
const ERROR_RATE = 0.05;
const BOUND = Math.log((1 - ERROR_RATE) / ERROR_RATE);

/** The two claims that a sequential test decides between, as the first bot's lead in Elo. */
export interface SprtBounds {
  /** A lead that is "not better". By default 0. */
  readonly elo0?: number;
  /** A lead that is "better". By default 20. */
  readonly elo1?: number;
}

/** Where a sequential test stands. */
export interface SprtReport extends Required<SprtBounds> {
  /** Of the first bot against the second. `undecided` if the games ran out, or if unfinished ones could reverse it. */
  readonly verdict: "better" | "not better" | "undecided";
  /** The log-likelihood ratio. The test ends when it reaches `bound` or `-bound`. */
  readonly llr: number;
  /** How much evidence a verdict needs. */
  readonly bound: number;
}

/**
 * A sequential probability ratio test, in its normal approximation. A sample is a whole round, because matches with
 * one seed are not independent.
 */
export class Sprt {
  readonly #elo0: number;
  readonly #elo1: number;
  // It starts from a round won and a round lost, so that a few equal results do not look like certainty.
  #count = 2;
  #sum = 1;
  #sumOfSquares = 1;

  constructor({ elo0 = 0, elo1 = 20 }: SprtBounds) {
    if (!(elo0 < elo1)) throw new InputError(`The bounds of a sequential test must rise, but are ${elo0} and ${elo1}.`);
    this.#elo0 = elo0;
    this.#elo1 = elo1;
  }

  /** The first bot's share of a round's points. */
  add(share: number): void {
    this.#count++;
    this.#sum += share;
    this.#sumOfSquares += share * share;
  }

  get report(): SprtReport {
    const mean = this.#sum / this.#count;
    const variance = this.#sumOfSquares / this.#count - mean * mean;
    const [low, high] = [expectedScore(this.#elo0), expectedScore(this.#elo1)];
    const llr = (this.#count * (high - low) * (2 * mean - low - high)) / (2 * variance);
    const verdict = llr >= BOUND ? "better" : llr <= -BOUND ? "not better" : "undecided";
    return { verdict, llr, bound: BOUND, elo0: this.#elo0, elo1: this.#elo1 };
  }
}
