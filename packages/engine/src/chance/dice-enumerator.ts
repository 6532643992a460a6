import { counted, InputError } from "@turnlog/base";
import { countBetween, Stream, totalWeight } from "../random.ts";
import { lazyShuffle } from "./lazy-shuffle.ts";

const DEFAULT_MAX_RUNS = 100_000;
const MAX_DRAWS = 1000;
/** After this many runs, a listing that is on course for `HOPELESS` times its limit is given up. */
const FORECAST_RUNS = 200;
const HOPELESS = 1000;

/** The outcomes of a step cannot be listed exactly. */
export class ChanceError extends InputError {
  override name = "ChanceError";
}

/** One draw of a run: which of its options was taken. */
export interface Draw {
  taken: number;
  readonly options: number;
}

/**
 * Dice that fall every way in turn, as an odometer counts: `do run(dice); while (dice.next());`.
 * They throw a `ChanceError` rather than leave a way out.
 */
export class DiceEnumerator extends Stream {
  /** Of this run's draws so far. */
  probability = 1;
  /** Why the listing was given up. It is kept because the rules may catch it, or wrap it in another error. */
  refusal: ChanceError | undefined;
  readonly #subject: () => string;
  readonly #maxRuns: number;
  #path: Draw[] = [];
  #drawn = 0;
  #runs = 0;
  /** The part of all runs that is done, if every draw has as many runs under each of its options. */
  #progress = 0;

  /** `subject` says whose dice they are, such as "the start of pig". */
  constructor(subject: () => string, maxRuns: number = DEFAULT_MAX_RUNS) {
    super("");
    this.#subject = subject;
    this.#maxRuns = maxRuns;
  }

  /** Dice that fall as those of a run did. */
  static repeating(draws: readonly Draw[]): DiceEnumerator {
    const dice = new DiceEnumerator(() => "a repeated step");
    dice.#path = [...draws];
    return dice;
  }

  /** How the dice of this run have fallen. */
  get path(): Draw[] {
    return this.#path.map((draw) => ({ ...draw }));
  }

  /** Ends a run, and says whether there is another. */
  next(): boolean {
    const path = this.#path;
    if (this.refusal) throw this.refusal;
    if (this.#drawn < path.length) this.#refuseAsImpure();
    this.#runs++;
    this.#progress += path.reduce((share, { options }) => share / options, 1);
    while (path.length > 0 && ++path[path.length - 1].taken === path[path.length - 1].options) path.pop();
    if (path.length === 0) return false;
    const isHopeless = this.#runs >= FORECAST_RUNS && this.#runs / this.#progress > HOPELESS * this.#maxRuns;
    if (isHopeless || this.#runs >= this.#maxRuns) this.#refuseAsTooMany();
    this.#drawn = 0;
    this.probability = 1;
    return true;
  }

  override float(): number {
    return this.#refuse("it calls random.float(). Use random.int, random.pick or random.weighted in its place");
  }

  override copyAt(): Stream {
    return this.#refuse("it copies its dice");
  }

  override int(min: number, max: number): number {
    const count = countBetween(min, max);
    if (count > this.#maxRuns) this.#refuseAsTooMany();
    this.probability /= count;
    return min + this.#draw(count);
  }

  override pick<T>(items: readonly T[]): T {
    return items.length === 0 ? super.pick(items) : items[this.int(0, items.length - 1)];
  }

  override weighted<T>(items: readonly T[], weightOf: (item: T) => number): T {
    const weights = items.map((item) => weightOf(item));
    const total = totalWeight(weights);
    const possible = [...weights.keys()].filter((index) => weights[index] > 0);
    const index = possible[this.#draw(possible.length)];
    this.probability *= weights[index] / total;
    return items[index];
  }

  override shuffle<T>(items: readonly T[]): T[] {
    return lazyShuffle(items, this);
  }

  #draw(options: number): number {
    if (options === 1) return 0;
    if (this.#drawn === MAX_DRAWS) {
      this.#refuse(
        `it rolls more than ${counted(MAX_DRAWS, "time")}, perhaps again and again until it likes the result`,
      );
    }
    this.#path[this.#drawn] ??= { taken: 0, options };
    const draw = this.#path[this.#drawn++];
    return draw.options === options ? draw.taken : this.#refuseAsImpure();
  }

  #refuseAsTooMany(): never {
    return this.#refuse(`they can fall in more than ${counted(this.#maxRuns, "way")}`);
  }

  #refuseAsImpure(): never {
    return this.#refuse("it rolls differently each time. Does it use Math.random, a clock or a module's variable?");
  }

  #refuse(reason: string): never {
    this.refusal ??= new ChanceError(`Cannot list the dice of ${this.#subject()}: ${reason.replace(/[^?]$/, "$&.")}`);
    throw this.refusal;
  }
}
