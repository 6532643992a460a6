import type { Interval } from "@turnlog/bots";
import { ClusteredMean } from "@turnlog/bots/internal";

const MAX_BINS = 12;
const ROUND_WIDTHS = [1, 2, 5, 10];

/** A mean with its 95% interval. Either is `null` if there are too few matches. */
export interface Estimate {
  readonly mean: number | null;
  readonly interval: Interval | null;
}

/** The values from `from` up to, but not including, `to`. */
export interface Bin {
  readonly from: number;
  readonly to: number;
  readonly count: number;
}

/** How a figure is spread over matches. */
export interface DistributionReport extends Estimate {
  /** How many matches have the figure. */
  readonly count: number;
  readonly min: number | null;
  readonly median: number | null;
  readonly max: number | null;
  /** Whether all values are whole numbers. */
  readonly whole: boolean;
  readonly histogram: readonly Bin[];
}

/** The values that one figure takes, a match at a time. */
export class Distribution {
  readonly #values: number[] = [];
  readonly #mean = new ClusteredMean();

  add(seed: string, value: number): void {
    this.#values.push(value);
    this.#mean.add(seed, value);
  }

  get report(): DistributionReport {
    const sorted = Float64Array.from(this.#values).sort();
    const { length: count } = sorted;
    if (count === 0)
      return { mean: null, interval: null, count, min: null, median: null, max: null, whole: true, histogram: [] };
    const [min, max, whole] = [sorted[0], sorted[count - 1], sorted.every(Number.isInteger)];
    const median = (sorted[Math.floor((count - 1) / 2)] + sorted[Math.floor(count / 2)]) / 2;
    const { mean, interval, shareInterval } = this.#mean;
    const isYesOrNo = whole && min >= 0 && max <= 1;
    return {
      mean,
      interval: isYesOrNo ? shareInterval : interval,
      count,
      min,
      median,
      max,
      whole,
      histogram: binsOf(sorted, whole),
    };
  }
}

/** Bins of a round width, with round edges. */
function binsOf(sorted: Float64Array, whole: boolean): Bin[] {
  const [min, max] = [sorted[0], sorted[sorted.length - 1]];
  // Doubles cannot tell the edges of narrower bins apart.
  const narrowest = Math.max(whole ? 1 : 1e-300, Math.abs(max) * 1e-12);
  const least = Math.max(narrowest, max / (MAX_BINS - 1) - min / (MAX_BINS - 1));
  const unit = 10 ** Math.floor(Math.log10(least));
  const width = ROUND_WIDTHS.map((factor) => factor * unit).find((round) => round >= least) ?? least;
  const edge = (index: number): number => Number((index * width).toPrecision(15));
  const bins: Bin[] = [];
  for (let [index, at] = [Math.floor(min / width) - 1, 0]; at < sorted.length; index++) {
    const [from, to, first] = [edge(index), edge(index + 1), at];
    while (at < sorted.length && sorted[at] < to) at++;
    if (at > 0) bins.push({ from, to, count: at - first });
  }
  return bins;
}
