import type { Network, Sparse, Unit } from "./network.ts";

const DECAY = { mean: 0.9, square: 0.99 };
const EPSILON = 1e-8;
/** Each step pulls an input's weight towards 0 by this part of the rate. Most inputs are noise, and so stay there. */
const SHRINKAGE = 0.1;

/** The Adam optimiser, for one list of weights. */
export class Adam {
  /** Which way each weight should go. A step uses it up. */
  readonly gradient: Float64Array;
  readonly #mean: Float64Array;
  readonly #square: Float64Array;
  #steps = 0;

  /** A weight whose gradient stays far below `epsilon` hardly moves. */
  constructor(
    readonly weights: Float64Array,
    private readonly epsilon: number,
  ) {
    this.gradient = new Float64Array(weights.length);
    this.#mean = new Float64Array(weights.length);
    this.#square = new Float64Array(weights.length);
  }

  /** Moves each weight by about `pace` times `rate`. The last, which may be a bias, can have a rate of its own. */
  step(pace: number, rate: number, lastRate: number = rate): void {
    const [mean, square, epsilon, { gradient, weights }] = [this.#mean, this.#square, this.epsilon, this];
    const last = weights.length - 1;
    this.#steps++;
    const size = (pace * Math.sqrt(1 - DECAY.square ** this.#steps)) / (1 - DECAY.mean ** this.#steps);
    for (let index = 0; index <= last; index++) {
      mean[index] += (1 - DECAY.mean) * (gradient[index] - mean[index]);
      square[index] += (1 - DECAY.square) * (gradient[index] * gradient[index] - square[index]);
      weights[index] +=
        ((index === last ? lastRate : rate) * size * mean[index]) / (Math.sqrt(square[index]) + epsilon);
    }
    gradient.fill(0);
  }
}

/** Gathers the gradient of one unit, and follows it. */
export class Optimizer {
  readonly #adam: Adam;
  #total = 0;

  constructor(
    readonly unit: Unit,
    private readonly biasRate: number,
  ) {
    this.#adam = new Adam(unit.weights, EPSILON);
  }

  /** Asks for the unit's sum to rise by `push` where its first `count` entries are these. */
  add({ indexes, values }: Sparse, count: number, push: number): void {
    const { gradient } = this.#adam;
    for (let entry = 0; entry < count; entry++) gradient[indexes[entry]] += push * values[entry];
    this.#total += push;
  }

  step({ resting }: Network, rate: number, pace: number): void {
    if (this.#total === 0) return;
    const { gradient, weights } = this.#adam;
    // The entries were differences from the resting inputs, whose own part is added once for all.
    for (let index = 0; index < resting.length; index++) gradient[index] += this.#total * resting[index];
    gradient[weights.length - 1] = this.#total;
    this.#adam.step(pace, rate, this.biasRate);
    for (let index = 0; index < resting.length; index++) {
      weights[index] = Math.sign(weights[index]) * Math.max(0, Math.abs(weights[index]) - SHRINKAGE * rate * pace);
    }
    this.#total = 0;
  }
}
