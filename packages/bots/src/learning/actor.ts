import type { Random, Tagged } from "@turnlog/engine";
import type { CommandFeatures } from "./command-features.ts";
import { type Activations, type Network, type Sparse, Unit } from "./network.ts";
import type { ViewEncoder } from "./view-encoder.ts";

/** A choice among commands, with all that it takes to learn from it. */
export interface SampledMove {
  readonly activations: Activations;
  /** Of each command. */
  readonly features: readonly Sparse[];
  readonly chances: readonly number[];
  readonly chosen: number;
}

/** Chooses commands. Each feature has a unit, a command scores the sum of its features', and chances are their softmax. */
export class Actor {
  /** The encoded view of the last decision. */
  readonly inputs: Float32Array;

  constructor(
    readonly encoder: ViewEncoder,
    readonly network: Network,
    readonly features: CommandFeatures,
    /** One for each feature. */
    readonly units: Unit[],
  ) {
    this.inputs = new Float32Array(encoder.size);
    network.settle(units);
  }

  decide(view: unknown, seat: number, legal: readonly Tagged[], random: Random): SampledMove {
    const { network, units } = this;
    const activations = network.activate(this.encoder.encode(view, seat, this.inputs));
    const features = legal.map((command) => this.features.of(command));
    while (units.length < this.features.all.length) units.push(new Unit(new Float64Array(network.width)));
    const sums = new Map<number, number>();
    const scores = features.map(({ indexes, values }) => {
      let score = 0;
      for (let entry = 0; entry < indexes.length; entry++) {
        let sum = sums.get(indexes[entry]);
        if (sum === undefined) {
          sum = units[indexes[entry]].sum(activations);
          sums.set(indexes[entry], sum);
        }
        score += sum * values[entry];
      }
      return score;
    });
    const chances = softmax(scores);
    return { activations, features, chances, chosen: draw(chances, random) };
  }
}

function softmax(scores: readonly number[]): number[] {
  const highest = scores.reduce((most, score) => Math.max(most, score));
  const weights = scores.map((score) => Math.exp(score - highest));
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => weight / total);
}

function draw(chances: readonly number[], random: Random): number {
  let [index, left] = [0, random.float()];
  for (; index < chances.length - 1 && left >= chances[index]; index++) left -= chances[index];
  return index;
}
