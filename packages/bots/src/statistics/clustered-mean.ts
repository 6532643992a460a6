/** How many standard errors a 95% interval reaches to each side, if the error itself is known. */
export const Z_95 = 1.959964;

const FEW_DEGREES = [12.7062, 4.3027, 3.1824, 2.7764];

/** The same if the error was estimated from so many samples, two at least: Student's t, to within 0.1%. */
export function t95(samples: number): number {
  const [degrees, z] = [samples - 1, Z_95];
  // The first terms of Fisher's expansion in powers of 1 / degrees.
  const terms = [
    (z ** 3 + z) / 4,
    (5 * z ** 5 + 16 * z ** 3 + 3 * z) / 96,
    (3 * z ** 7 + 19 * z ** 5 + 17 * z ** 3 - 15 * z) / 384,
  ];
  return FEW_DEGREES[degrees - 1] ?? terms.reduce((t, term, index) => t + term / degrees ** (index + 1), z);
}

/** The ends of a 95% confidence interval. */
export type Interval = readonly [low: number, high: number];

/** A variance this small is what rounding has left of none. */
const ROUNDING = 1e-15;

/**
 * The mean of values that come in clusters, such as the matches that share a seed. Its interval takes the clusters
 * to be independent, and not the values within one.
 */
export class ClusteredMean {
  /** The weight of all values so far. */
  count = 0;
  #total = 0;
  // The sums below are of distances from the first value, so that large values do not swamp the variance.
  #origin: number | undefined;
  #sum = 0;
  #cluster: unknown;
  #open = { sum: 0, count: 0 };
  #closed = { clusters: 0, sumSum: 0, sumCount: 0, countCount: 0 };

  /** The values of one cluster must come one after the other. */
  add(cluster: unknown, value: number, weight = 1): void {
    if (cluster !== this.#cluster) {
      this.#closed = this.#moments;
      this.#open = { sum: 0, count: 0 };
      this.#cluster = cluster;
    }
    this.#origin ??= value;
    this.#open.sum += (value - this.#origin) * weight;
    this.#open.count += weight;
    this.#sum += (value - this.#origin) * weight;
    this.#total += value * weight;
    this.count += weight;
  }

  copy(): ClusteredMean {
    const copied = new ClusteredMean();
    [copied.count, copied.#total, copied.#origin, copied.#sum] = [this.count, this.#total, this.#origin, this.#sum];
    [copied.#cluster, copied.#open, copied.#closed] = [this.#cluster, { ...this.#open }, this.#closed];
    return copied;
  }

  get mean(): number | null {
    return this.count === 0 ? null : this.#total / this.count;
  }

  /** Student's interval. One cluster has none. */
  get interval(): Interval | null {
    const { mean } = this;
    const { clusters } = this.#moments;
    if (mean === null || clusters < 2) return null;
    const margin = t95(clusters) * Math.sqrt(this.#variance);
    return [mean - margin, mean + margin];
  }

  /** For values from 0 to 1: Wilson's interval, which stays within those, and has a width even if all values agree. */
  get shareInterval(): Interval | null {
    const { mean } = this;
    const { clusters } = this.#moments;
    if (mean === null) return null;
    const variance = clusters > 1 ? this.#variance : 0;
    if (variance <= ROUNDING) {
      // So large a part of all clusters could be otherwise, and yet none of them have been seen.
      const unseen = Z_95 ** 2 / (clusters + Z_95 ** 2);
      return [mean * (1 - unseen), mean + (1 - mean) * unseen];
    }
    // How many tosses of a coin would say as much.
    const tosses = (mean * (1 - mean)) / variance;
    const pull = t95(clusters) ** 2 / tosses;
    const centre = (mean + pull / 2) / (1 + pull);
    const margin = Math.sqrt(Math.max(0, pull * mean * (1 - mean) + pull ** 2 / 4)) / (1 + pull);
    return [Math.min(mean, Math.max(0, centre - margin)), Math.max(mean, Math.min(1, centre + margin))];
  }

  get #moments(): { clusters: number; sumSum: number; sumCount: number; countCount: number } {
    const [{ sum, count }, closed] = [this.#open, this.#closed];
    return {
      clusters: closed.clusters + Math.sign(count),
      sumSum: closed.sumSum + sum * sum,
      sumCount: closed.sumCount + sum * count,
      countCount: closed.countCount + count * count,
    };
  }

  /** Of the mean, from how far each cluster's sum lies from what the mean foretells for its size. */
  get #variance(): number {
    const { clusters, sumSum, sumCount, countCount } = this.#moments;
    const offset = this.#sum / this.count;
    const residuals = Math.max(0, sumSum - 2 * offset * sumCount + offset * offset * countCount);
    return (residuals * clusters) / (clusters - 1) / this.count ** 2;
  }
}
