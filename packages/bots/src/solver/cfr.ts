import { normalize, payoffsAgainst, type Realization, type SeatForm, type SequenceForm } from "./sequence-form.ts";

/** One seat's regrets, by sequence. */
class RegretMatcher {
  readonly current: Realization;
  readonly #seat: SeatForm;
  readonly #regrets: Float64Array;
  readonly #strategy: Float64Array;
  readonly #weightedSum: Float64Array;

  constructor(seat: SeatForm) {
    this.#seat = seat;
    this.current = new Float64Array(seat.sequences);
    this.#regrets = new Float64Array(seat.sequences);
    this.#strategy = new Float64Array(seat.sequences);
    this.#weightedSum = new Float64Array(seat.sequences);
    this.#matchRegrets();
  }

  get average(): Realization {
    const [weight] = this.#weightedSum;
    return weight > 0 ? this.#weightedSum.map((sum) => sum / weight) : this.current;
  }

  /** Takes `values` as its own. The present strategy joins the average with `weight`. */
  learn(values: Float64Array, weight: number): void {
    const [{ points }, regrets, strategy] = [this.#seat, this.#regrets, this.#strategy];
    for (let at = 0; at < values.length; at++) this.#weightedSum[at] += weight * this.current[at];
    for (let index = points.length - 1; index >= 0; index--) {
      const { parent, first, commands } = points[index];
      let expected = 0;
      for (let at = first; at < first + commands; at++) expected += strategy[at] * values[at];
      for (let at = first; at < first + commands; at++) regrets[at] = Math.max(0, regrets[at] + values[at] - expected);
      values[parent] += expected;
    }
    this.#matchRegrets();
  }

  #matchRegrets(): void {
    const [current, strategy] = [this.current, this.#strategy];
    current[0] = 1;
    for (const point of this.#seat.points) {
      const { parent, first, commands } = point;
      normalize(point, this.#regrets, strategy);
      for (let at = first; at < first + commands; at++) current[at] = current[parent] * strategy[at];
    }
  }
}

/** CFR+ (Tammelin, 2014): the seats update in turn, regrets stop at 0, and iteration t has weight t in the average. */
export class CfrPlus {
  iterations = 0;
  readonly #form: SequenceForm;
  readonly #matchers: readonly RegretMatcher[];

  constructor(form: SequenceForm) {
    this.#form = form;
    this.#matchers = form.seats.map((seat) => new RegretMatcher(seat));
  }

  /** Each seat's average strategy, which is what comes ever closer to an equilibrium. */
  get averages(): Realization[] {
    return this.#matchers.map(({ average }) => average);
  }

  iterate(): void {
    this.iterations++;
    for (const [player, matcher] of this.#matchers.entries()) {
      matcher.learn(payoffsAgainst(this.#form, player, this.#matchers[1 - player].current), this.iterations);
    }
  }
}
