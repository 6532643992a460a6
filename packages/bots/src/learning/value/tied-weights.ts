import { Adam } from "../optimizer.ts";
import type { MapEncoder } from "./map-encoder.ts";

const RATE = 0.01;
/** It keeps the weights of rare features from moving as fast as the others. */
const EPSILON = 1e-3;

/** The weights of an encoder's features, which are learnt through the parameters that their ties name. */
export class TiedWeights {
  readonly weights: Float32Array;
  /** Which way each weight should go. A step uses it up. */
  readonly gradient: Float32Array;
  readonly #stride: number;
  readonly #adam: Adam;
  /** For each tie, where its feature's weights begin, where its parameter's do, and its scale. */
  readonly #ties = { features: [] as number[], parameters: [] as number[], scales: [] as number[] };

  constructor(encoder: MapEncoder) {
    const { stride, weightCount } = encoder;
    const starts = new Map<string, number>();
    let feature = 0;
    for (const ties of encoder.ties()) {
      for (const [name, scale] of ties) {
        const start = starts.get(name) ?? starts.size * stride;
        starts.set(name, start);
        this.#ties.features.push(feature);
        this.#ties.parameters.push(start);
        this.#ties.scales.push(scale);
      }
      feature += stride;
    }
    this.weights = new Float32Array(weightCount);
    this.gradient = new Float32Array(weightCount);
    this.#stride = stride;
    this.#adam = new Adam(new Float64Array(starts.size * stride), EPSILON);
  }

  /** Follows the gradient, and a pull of `decay` times each parameter towards 0. */
  step(pace: number, decay: number): void {
    const [{ weights, gradient }, { features, parameters, scales }, adam, stride] = [
      this,
      this.#ties,
      this.#adam,
      this.#stride,
    ];
    const { weights: values, gradient: slopes } = adam;
    for (let index = 0; index < values.length; index++) slopes[index] = -decay * values[index];
    for (let tie = 0; tie < scales.length; tie++) {
      for (let part = 0; part < stride; part++)
        slopes[parameters[tie] + part] += scales[tie] * gradient[features[tie] + part];
    }
    adam.step(pace, RATE);
    gradient.fill(0);
    weights.fill(0);
    for (let tie = 0; tie < scales.length; tie++) {
      for (let part = 0; part < stride; part++)
        weights[features[tie] + part] += scales[tie] * values[parameters[tie] + part];
    }
  }
}
