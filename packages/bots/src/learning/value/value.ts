import { type Contest, type Outcome, type Simulation, worthOf } from "@turnlog/engine";
import { marginOf } from "../../search/evaluator.ts";
import type { Features, MapEncoder } from "./map-encoder.ts";

/** A win that has happened is worth a little more than any that is expected. */
const CERTAINTY = 1.01;

/** As much of a match or a simulation as a value reads. */
export type Position = Pick<Simulation, "state" | "active" | "outcome">;

/** What a position between turns is worth to a seat's side, from -1 to 1: the tanh of a weighted sum of its features. */
export class Value {
  /** Whether one side's gain is just the other's loss. */
  readonly isZeroSum: boolean;
  /** The mean and the deviation of the points that matches end with. */
  points = { mean: 0, deviation: 1 };

  constructor(
    readonly encoder: MapEncoder,
    readonly contest: Contest,
    readonly weights: Float32Array,
  ) {
    this.isZeroSum = contest.teams.length === 2 && contest.metric !== "score";
  }

  of(position: Position, seat: number): number {
    return position.outcome
      ? CERTAINTY * this.ofEnding(position.outcome, seat)
      : Math.tanh(this.sumFor(position, seat));
  }

  /** Where there are scores, the points count as much as the win, or in a game that is played for them alone. */
  ofEnding(outcome: Outcome, seat: number): number {
    const win = 2 * worthOf(this.contest, outcome, seat).share - 1;
    if (!outcome.scores) return win;
    const points = Math.tanh((this.pointsOf(outcome, seat) - this.points.mean) / (2 * this.points.deviation));
    return this.contest.metric === "score" ? points : (win + points) / 2;
  }

  /** A side's score if that is what it plays for, and otherwise its lead. */
  pointsOf(outcome: Outcome, seat: number): number {
    const { contest } = this;
    return contest.metric === "score" ? worthOf(contest, outcome, seat).payoff : marginOf(contest.teams, outcome, seat);
  }

  sumFor(position: Position, seat: number): number {
    const features = this.featuresFor(position, seat);
    return this.signOf(features, seat) * this.sum(features, this.weights);
  }

  /** They are those of the seat that is to act, wherever that tells the value to this one, so all seats learn together. */
  featuresFor({ state, active: [next = 0] }: Position, seat: number): Features {
    const { sides } = this.encoder;
    return this.encoder.encode(state, this.isZeroSum || sides[next] === sides[seat] ? next : seat);
  }

  signOf({ side }: Features, seat: number): number {
    return side === this.encoder.sides[seat] ? 1 : -1;
  }

  sum({ indexes, values, count, time, side }: Features, weights: Float32Array): number {
    const { stride } = this.encoder;
    let sum = 0;
    for (let entry = 0; entry < count; entry++) {
      const at = indexes[entry] * stride;
      sum += values[entry] * (weights[at] + (time * weights[at + 1] + weights[at + 2 + side]) / 2);
    }
    return sum;
  }

  /** Adds `push` times the slope of `sum` to a gradient. */
  addSlope({ indexes, values, count, time, side }: Features, push: number, gradient: Float32Array): void {
    const { stride } = this.encoder;
    for (let entry = 0; entry < count; entry++) {
      const at = indexes[entry] * stride;
      const slope = push * values[entry];
      gradient[at] += slope;
      gradient[at + 1] += (slope * time) / 2;
      gradient[at + 2 + side] += slope / 2;
    }
  }
}
