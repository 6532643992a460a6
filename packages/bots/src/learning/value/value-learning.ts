import { type Outcome, type Simulation, type Tagged, worthOf } from "@turnlog/engine";
import { simulatorOf } from "../../play/turn.ts";
import type { LearnedPolicy } from "../../policy/learned.ts";
import { chanceOf, storedValue } from "../../policy/value.ts";
import { Climb, Trials } from "../../search/climb.ts";
import { pickByType } from "../../search/playout.ts";
import { Moments } from "../moments.ts";
import { Adam } from "../optimizer.ts";
import type { Method, SelfPlay } from "../self-play.ts";
import type { TurnGuard } from "../turn-guard.ts";
import { type Features, MapEncoder } from "./map-encoder.ts";
import type { MapLayout } from "./map-layout.ts";
import { TiedWeights } from "./tied-weights.ts";
import { Value } from "./value.ts";

/** The first part of the training is played at random. */
const RANDOM_SHARE = 0.04;
const EFFORT = { tries: 4, followUps: 1, exploration: 0.1 };
/** How far back a result is credited directly, and not through the value (λ of temporal-difference learning). */
const LAMBDA = 0.4;
/** The weights move by a batch of so many old positions, each time that play has weighed as many new ones. */
const BATCH = 1024;
/** To move so many weights takes as long as to weigh a position, so a large value waits for that many more. */
const WEIGHTS_A_POSITION = 160;
/** The pull of the parameters towards 0, shared among all the positions that are kept. */
const RIDGE = 10;
/** Play uses a running mean of the weights, which takes in this much of each step. */
const SMOOTHING = 0.1;
/** The later half of the games is kept to learn from, but at least so many, and no more than fit in some 400 MB. */
const KEPT = { games: 300, features: 24_000_000, featuresOfOverhead: 50 };
/**
 * One side may never win by chance. Over a game, its value is drawn this far to the game's `evaluate`, or without that to
 * 0, which favours early wins and late losses.
 */
const GUIDANCE = 1;
/** How much of the spread of points is remembered from one game to the next. */
const MEMORY = 0.999;
const CALIBRATION = { games: 1000, steps: 100, rate: 0.1 };

/** A position between two turns. */
interface Moment {
  readonly features: Features;
  /** The value's sum at the time, before it had learnt from this game. */
  readonly sum: number;
  readonly guide: number;
  /** Whether the next turn was played at random, so that what came of it says nothing of this position. */
  isExplored: boolean;
}

/** A game as one side had it. */
interface Course {
  readonly seat: number;
  readonly moments: Moment[];
  outcome?: Outcome;
  /** In features. */
  size: number;
}

/** Learns a value by temporal differences, from games in which every seat climbs by that value. */
export class ValueLearning implements Method {
  progress = 0;
  readonly #value: Value;
  readonly #tied: TiedWeights;
  readonly #trials: Trials;
  readonly #points = new Moments(1);
  readonly #kept: Course[] = [];
  readonly #totals = { size: 0, positions: 0 };
  #courses: Course[] = [];
  #climb: Climb | undefined;

  constructor(
    private readonly selfPlay: SelfPlay,
    layout: MapLayout,
  ) {
    const { game, contest, turns, dice } = selfPlay;
    const encoder = new MapEncoder(layout, contest.teams);
    this.#value = new Value(encoder, contest, new Float32Array(encoder.weightCount));
    this.#tied = new TiedWeights(encoder);
    this.#trials = new Trials(game, this.#value, turns.closers, dice);
  }

  observe(position: Simulation, player: number, guard: TurnGuard): void {
    this.#trials.count++;
    if (this.#climb?.seat === player && !guard.isAtStart) return;
    const [{ game, contest }, value] = [this.selfPlay, this.#value];
    if (!this.#climb) {
      this.#courses = contest.teams
        .slice(0, value.isZeroSum ? 1 : undefined)
        .map(([seat]) => ({ seat, moments: [], size: 0 }));
    }
    this.#climb = new Climb(this.#trials, player, EFFORT);
    const guide = contest.teams.length === 1 && game.evaluate ? 2 * game.evaluate(position.state, player) - 1 : 0;
    for (const course of this.#courses) {
      const { indexes, values, count, time, side } = value.featuresFor(position, course.seat);
      const features = { indexes: indexes.slice(0, count), values: values.slice(0, count), count, time, side };
      const sum = value.signOf(features, course.seat) * value.sum(features, value.weights);
      course.moments.push({ features, sum, guide: Math.max(-1, Math.min(1, guide)) || 0, isExplored: false });
      course.size += count + KEPT.featuresOfOverhead;
    }
  }

  decide(position: Simulation, player: number, legal: readonly Tagged[]): number {
    const [{ game, dice }, climb] = [this.selfPlay, this.#climb];
    if (!climb || this.progress < RANDOM_SHARE) return legal.indexOf(pickByType(legal, dice));
    if (this.#trials.isOneChoice(legal) && dice.float() < EFFORT.exploration) {
      for (const { moments } of this.#courses) moments[moments.length - 1].isExplored = true;
      return legal.indexOf(pickByType(legal, dice));
    }
    // The value is of the whole state, but a seat chooses by what it can imagine, as it must in a match.
    const imagined = game.view ? simulatorOf(game, () => position.view(player), player, dice)() : position;
    return legal.indexOf(climb.next(imagined, legal));
  }

  learn(outcome: Outcome | undefined): void {
    const { contest, games } = this.selfPlay;
    this.#climb = undefined;
    if (outcome?.scores) {
      this.#points.fade(MEMORY);
      for (const [seat] of contest.teams) this.#points.add([this.#value.pointsOf(outcome, seat)]);
      this.#value.points = { mean: this.#points.mean(0), deviation: Math.sqrt(this.#points.variance(0)) || 1 };
    }
    const most = this.#courses.length * Math.max(KEPT.games, games / 2);
    for (const course of this.#courses.splice(0)) {
      course.outcome = outcome;
      this.#kept.push(course);
      this.#count(course, 1);
    }
    while (this.#kept.length > 1 && (this.#kept.length > most || this.#totals.size > KEPT.features)) {
      this.#count(this.#kept.splice(0, 1)[0], -1);
    }
    const interval = BATCH + this.#value.weights.length / WEIGHTS_A_POSITION;
    for (; this.#trials.count >= interval; this.#trials.count -= interval) this.#fit();
  }

  finish(): Pick<LearnedPolicy, "kind"> {
    return storedValue(this.#value, this.#calibration());
  }

  #count({ size, moments }: Course, sign: number): void {
    this.#totals.size += sign * size;
    this.#totals.positions += sign * moments.length;
  }

  #fit(): void {
    const [{ weights }, tied] = [this.#value, this.#tied];
    for (let positions = 0; positions < BATCH; ) positions += this.#replay(this.selfPlay.dice.pick(this.#kept));
    tied.step(1.1 - this.progress, RIDGE / this.#totals.positions);
    for (let index = 0; index < weights.length; index++)
      weights[index] += SMOOTHING * (tied.weights[index] - weights[index]);
  }

  /** Pushes the value of each position towards what followed it, and says how many there were. */
  #replay({ seat, moments, outcome }: Course): number {
    const [value, { weights, gradient }] = [this.#value, this.#tied];
    const { teams, metric } = value.contest;
    const isGuided = teams.length === 1 && (metric !== "score" || this.selfPlay.game.evaluate);
    const guidance = isGuided ? GUIDANCE / (1 + this.#totals.positions / this.#kept.length) : 0;
    let target = outcome ? value.ofEnding(outcome, seat) : 0;
    for (let index = moments.length - 1; index >= 0; index--) {
      const { features, guide, isExplored } = moments[index];
      const sign = value.signOf(features, seat);
      const worth = sign * Math.tanh(value.sum(features, weights));
      const error = isExplored ? 0 : target + guidance * (guide - target) - worth;
      value.addSlope(features, (sign * error) / BATCH, gradient);
      target = worth + LAMBDA * error;
    }
    return moments.length;
  }

  /** A logistic regression of the last games' results on what the value had said of them, which turns it into chances. */
  #calibration(): Float64Array {
    const { contest, isZeroSum } = this.#value;
    const courses = this.#kept.slice(-CALIBRATION.games);
    const adam = new Adam(Float64Array.of(1, 0), 1);
    for (let step = 0; step < CALIBRATION.steps; step++) {
      for (const { seat, moments, outcome = { winners: [] } } of courses) {
        const { share } = worthOf(contest, outcome, seat);
        for (const { sum } of moments.slice(moments.findLastIndex(({ isExplored }) => isExplored) + 1)) {
          const error = share - chanceOf(sum, adam.weights);
          adam.gradient[0] += error * sum;
          if (!isZeroSum) adam.gradient[1] += error;
        }
      }
      adam.step(1 - step / CALIBRATION.steps, CALIBRATION.rate);
    }
    return adam.weights;
  }
}
