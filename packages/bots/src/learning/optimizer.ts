import type { Network, Sparse, Unit } from "./network.ts";

const DECAY = { mean: 0.9, square: 0.99 };
const EPSILON = 1e-8;
/** Each step pulls an input's weight towards 0 by this part of the rate. Most inputs are noise, and so stay there. */
const SHRINKAGE = 0.1;

/** Gathers the gradient of one unit, and follows it by Adam. */
export class Optimizer {
  readonly #gradient: Float64Array;
  readonly #mean: Float64Array;
  readonly #square: Float64Array;
  #total = 0;
  #steps = 0;

  constructor(
    readonly unit: Unit,
    private readonly biasRate: number,
  ) {
    const { length } = unit.weights;
    this.#gradient = new Float64Array(length);
    this.#mean = new Float64Array(length);
    this.#square = new Float64Array(length);
  }

  /** Asks for the unit's sum to rise by `push` where its first `count` entries are these. */
  add({ indexes, values }: Sparse, count: number, push: number): void {
    const gradient = this.#gradient;
    for (let entry = 0; entry < count; entry++) gradient[indexes[entry]] += push * values[entry];
    this.#total += push;
  }

  step({ resting }: Network, rate: number, pace: number): void {
    if (this.#total === 0) return;
    const [gradient, mean, square, { weights }] = [this.#gradient, this.#mean, this.#square, this.unit];
    const bias = weights.length - 1;
    // The entries were differences from the resting inputs, whose own part is added once for all.
    for (let index = 0; index < resting.length; index++) gradient[index] += this.#total * resting[index];
    gradient[bias] = this.#total;
    this.#steps++;
    const size = (pace * Math.sqrt(1 - DECAY.square ** this.#steps)) / (1 - DECAY.mean ** this.#steps);
    for (let index = 0; index <= bias; index++) {
      mean[index] += (1 - DECAY.mean) * (gradient[index] - mean[index]);
      square[index] += (1 - DECAY.square) * (gradient[index] * gradient[index] - square[index]);
      weights[index] +=
        ((index === bias ? this.biasRate : rate) * size * mean[index]) / (Math.sqrt(square[index]) + EPSILON);
    }
    for (let index = 0; index < resting.length; index++) {
      weights[index] = Math.sign(weights[index]) * Math.max(0, Math.abs(weights[index]) - SHRINKAGE * rate * pace);
    }
    gradient.fill(0);
    this.#total = 0;
  }
}
