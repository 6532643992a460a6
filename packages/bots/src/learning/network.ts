/** A standardised input counts for at most this many deviations. */
const CLIP = 4;

/** The entries of a vector that are not at rest. Most of a view's inputs are 0, so this spares most of the work. */
export interface Sparse {
  readonly indexes: number[];
  readonly values: number[];
}

/** A view as the network sees it: its inputs, and after them the hidden units. */
export interface Activations extends Sparse {
  /** How many of the entries are inputs. */
  readonly inputs: number;
}

/** A weighted sum of the inputs and the hidden units. The last weight is the bias. */
export class Unit {
  /** What it gives when all inputs are 0, before standardising. */
  rest = 0;

  constructor(readonly weights: Float64Array) {}

  sum({ indexes, values }: Sparse): number {
    const { weights } = this;
    let sum = this.rest;
    for (let entry = 0; entry < indexes.length; entry++) sum += weights[indexes[entry]] * values[entry];
    return sum;
  }
}

/** Standardised inputs and one layer of hidden units. Each output is a `Unit` over both. */
export class Network {
  /** Each input, standardised, when it is 0. */
  readonly resting: Float64Array;

  constructor(
    readonly means: Float64Array,
    readonly deviations: Float64Array,
    readonly hidden: readonly Unit[],
  ) {
    this.resting = new Float64Array(means.length);
    this.settle([]);
  }

  /** How many weights a unit has. */
  get width(): number {
    return this.means.length + this.hidden.length + 1;
  }

  /** To be called with every output, whenever weights, means or deviations have changed. */
  settle(outputs: readonly Unit[]): void {
    const { resting } = this;
    for (let index = 0; index < resting.length; index++) resting[index] = this.#standardised(0, index);
    for (const unit of [...this.hidden, ...outputs]) {
      const { weights } = unit;
      let rest = weights[weights.length - 1];
      for (let index = 0; index < resting.length; index++) rest += weights[index] * resting[index];
      unit.rest = rest;
    }
  }

  activate(inputs: Float32Array): Activations {
    const sparse: Sparse = { indexes: [], values: [] };
    const { indexes, values } = sparse;
    for (let index = 0; index < inputs.length; index++) {
      if (inputs[index] === 0) continue;
      indexes.push(index);
      values.push(this.#standardised(inputs[index], index) - this.resting[index]);
    }
    const count = indexes.length;
    const hidden = this.hidden.map((unit) => Math.tanh(unit.sum(sparse)));
    for (let unit = 0; unit < hidden.length; unit++) {
      indexes.push(inputs.length + unit);
      values.push(hidden[unit]);
    }
    return { indexes, values, inputs: count };
  }

  #standardised(input: number, index: number): number {
    const score = (input - this.means[index]) / this.deviations[index];
    return Math.max(-CLIP, Math.min(CLIP, score));
  }
}
