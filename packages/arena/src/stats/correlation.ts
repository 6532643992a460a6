import type { Estimate } from "./distribution.ts";

/** Fisher's transformation needs this many samples, and a correlation short of 1. */
const MIN_SAMPLES = 4;
const STRONGEST = 0.999;
const ROUNDING = 1e-9;

/** How often a seat played, and how often it won. */
export interface SeatRecord {
  played: number;
  won: number;
}

/**
 * How a figure goes with winning. A seat is compared only with the same seat in other matches, so that what a favoured
 * seat does, such as play on its own half of the board, does not seem strong for that.
 */
export class Correlation {
  readonly #seats: { sum: number; squares: number; whenWon: number }[] = [];

  /** A figure of 0 need not be added. */
  add(seat: number, figure: number, hasWon: boolean): void {
    this.#seats[seat] ??= { sum: 0, squares: 0, whenWon: 0 };
    this.#seats[seat].sum += figure;
    this.#seats[seat].squares += figure * figure;
    if (hasWon) this.#seats[seat].whenWon += figure;
  }

  /** Pearson's r, from so many independent samples. `risk` is the chance that its interval misses the truth. */
  estimate(records: readonly SeatRecord[], samples: number, risk: number): Estimate {
    let [together, ofFigures, ofWins] = [0, 0, 0];
    for (const [seat, { played, won }] of records.entries()) {
      const { sum = 0, squares = 0, whenWon = 0 } = this.#seats[seat] ?? {};
      together += whenWon - (sum * won) / played;
      ofFigures += squares - (sum * sum) / played;
      ofWins += won - (won * won) / played;
    }
    if (ofFigures < ROUNDING || ofWins < ROUNDING) return { mean: null, interval: null };
    const mean = together / Math.sqrt(ofFigures * ofWins);
    if (samples < MIN_SAMPLES) return { mean, interval: null };
    const centre = Math.atanh(Math.max(-STRONGEST, Math.min(STRONGEST, mean)));
    const margin = normalQuantile(risk / 2) / Math.sqrt(samples - 3);
    return { mean, interval: [Math.tanh(centre - margin), Math.tanh(centre + margin)] };
  }
}

/** How many standard deviations a normal value exceeds with this chance, to within 0.01 (Hastings's approximation). */
function normalQuantile(chance: number): number {
  const t = Math.sqrt(-2 * Math.log(chance));
  return t - (2.30753 + 0.27061 * t) / (1 + 0.99229 * t + 0.04481 * t * t);
}
