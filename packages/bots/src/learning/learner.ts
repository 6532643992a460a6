import type { Random } from "@turnlog/engine";
import { Actor, type SampledMove } from "./actor.ts";
import { CommandFeatures } from "./command-features.ts";
import { Moments } from "./moments.ts";
import { type Activations, Network, Unit } from "./network.ts";
import { Optimizer } from "./optimizer.ts";
import type { ViewEncoder } from "./view-encoder.ts";

const HIDDEN_UNITS = 8;
/** Adam's step for a hundred inputs. It is smaller for more, and falls to `last` of itself over the training. */
const RATE = { first: 0.006, last: 0.05 };
/** How far back a result is credited directly, and not through the critic (λ of generalised advantage estimation). */
const LAMBDA = 0.97;
/**
 * The pull towards even chances, which falls to nothing. Unlike a bonus for entropy it does not fade with a command's
 * chance, so a card that was given up early is tried again once the rest of the play can use it.
 */
const EXPLORATION = 0.05;
/** Adam's step for a bias. Those of commands have far to go, since a firm preference is several units. */
const BIAS_RATE = { command: 0.085, other: 0.005 };
/** How much the critic counts, beside the actor, in what the hidden units learn. */
const CRITIC_SHARE = 0.5;
/** How much of the inputs' statistics is remembered from one update to the next. */
const MEMORY = 0.98;
/** It keeps an input that hardly ever changes from being magnified without bound. */
const LEAST_VARIANCE = 0.003;
const MAX_WEIGHTS = 2_000_000;
const MAX_FEATURES = 2048;
/** A smaller push is not worth its time. */
const LEAST_PUSH = 1e-4;

/** A decision, and what it earned at once. */
export interface Experience extends SampledMove {
  reward: number;
}

/** An actor, and a critic that values its views. It learns from whole games, by the policy gradient. */
export class Learner {
  readonly actor: Actor;
  /** How far training has come, from 0 to 1. */
  progress = 0;
  readonly #critic: Optimizer;
  readonly #hidden: Optimizer[];
  readonly #outputs: Optimizer[] = [];
  readonly #inputs: Moments;
  readonly #hiddenPushes = new Float64Array(HIDDEN_UNITS);

  constructor(encoder: ViewEncoder, random: Random) {
    const { size } = encoder;
    const blank = (): Float64Array => new Float64Array(size + HIDDEN_UNITS + 1);
    const drawn = (_: number, index: number): number => (index < size ? (2 * random.float() - 1) / Math.sqrt(size) : 0);
    const hidden = Array.from({ length: HIDDEN_UNITS }, () => new Unit(blank().map(drawn)));
    const network = new Network(new Float64Array(size), new Float64Array(size).fill(1), hidden);
    const features = new CommandFeatures([], Math.min(MAX_FEATURES, MAX_WEIGHTS / network.width));
    this.actor = new Actor(encoder, network, features, []);
    this.#critic = new Optimizer(new Unit(blank()), BIAS_RATE.other);
    this.#hidden = hidden.map((unit) => new Optimizer(unit, BIAS_RATE.other));
    this.#inputs = new Moments(size);
  }

  /** Counts the view of the actor's last decision towards the scale of the inputs. */
  sampleInputs(): void {
    this.#inputs.add(this.actor.inputs);
  }

  /** Takes in one seat's game. Without a `result` it was cut short, and the critic's last word stands for one. */
  learn(experiences: readonly Experience[], result: number | undefined): void {
    let [next, advantage] = [result, 0];
    for (const experience of experiences.toReversed()) {
      const value = this.#critic.unit.sum(experience.activations);
      advantage = experience.reward + (next ?? value) - value + LAMBDA * advantage;
      next = value;
      this.#hiddenPushes.fill(0);
      this.#push(this.#critic, experience.activations, advantage, CRITIC_SHARE);
      this.#pushActor(experience, advantage);
      this.#pushHidden(experience.activations);
    }
  }

  /** Moves the weights by all that has been taken in. */
  update(): void {
    const { network, units } = this.actor;
    const rate = RATE.first * Math.min(2, Math.sqrt(100 / network.width));
    const pace = 1 - (1 - RATE.last) * this.progress;
    for (const optimizer of [this.#critic, ...this.#hidden, ...this.#outputs]) optimizer.step(network, rate, pace);
    for (let index = 0; index < network.means.length; index++) {
      network.means[index] = this.#inputs.mean(index);
      network.deviations[index] = Math.sqrt(this.#inputs.variance(index) + LEAST_VARIANCE);
    }
    this.#inputs.fade(MEMORY);
    network.settle([this.#critic.unit, ...units]);
  }

  #pushActor({ activations, features, chances, chosen }: SampledMove, advantage: number): void {
    const bonus = EXPLORATION * (1 - this.progress);
    const pushes = new Map<number, number>();
    for (const [command, { indexes, values }] of features.entries()) {
      const chance = chances[command];
      const push = advantage * ((command === chosen ? 1 : 0) - chance) + bonus * (1 / chances.length - chance);
      for (let entry = 0; entry < indexes.length; entry++) {
        pushes.set(indexes[entry], (pushes.get(indexes[entry]) ?? 0) + push * values[entry]);
      }
    }
    const { units } = this.actor;
    while (this.#outputs.length < units.length)
      this.#outputs.push(new Optimizer(units[this.#outputs.length], BIAS_RATE.command));
    for (const [feature, push] of pushes) this.#push(this.#outputs[feature], activations, push, 1);
  }

  /** Pushes an output, and passes a share of the push back to the hidden units. */
  #push(output: Optimizer, activations: Activations, push: number, share: number): void {
    if (Math.abs(push) < LEAST_PUSH) return;
    output.add(activations, activations.indexes.length, push);
    const { weights } = output.unit;
    const first = this.actor.encoder.size;
    for (let unit = 0; unit < HIDDEN_UNITS; unit++) this.#hiddenPushes[unit] += share * push * weights[first + unit];
  }

  #pushHidden(activations: Activations): void {
    for (let unit = 0; unit < HIDDEN_UNITS; unit++) {
      const slope = 1 - activations.values[activations.inputs + unit] ** 2;
      this.#hidden[unit].add(activations, activations.inputs, this.#hiddenPushes[unit] * slope);
    }
  }
}
