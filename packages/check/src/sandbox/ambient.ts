import { createRandom, type Random } from "@turnlog/engine";

/**
 * What rules find when they reach for chance or time outside the engine. In `low` and `high`, the first `Math.random`
 * of each rule is at one end of its range, so that even a rare branch shows at once. In `high` the clock also leaps.
 */
export type AmbientValues = "ordinary" | "low" | "high";

const FIRST_DRAW = { low: 0, high: 1 - Number.EPSILON };
/** Over a year, and no round number of any unit, so that every field of a date changes. */
const CLOCK_LEAP_MS = 34_586_717_501;

/** Stands in for `Math.random` and the clock while rules run, so that their use shows, and shows the same each time. */
export class Ambient {
  /** Which rule last used which of them, as a sentence. */
  lastUse: string | undefined;
  /** The rule under way. */
  rule: string | undefined;
  #world: AmbientValues = "ordinary";
  #seed = "";
  #random: Random | undefined;
  #isFirstDraw = true;
  #leaps = 0;

  reset(): void {
    this.lastUse = undefined;
    this.#leaps = 0;
    this.enter("ordinary", "");
  }

  /** Each rule that the engine calls draws from the start of `seed`, so what was called before it changes nothing. */
  enter(world: AmbientValues, seed: string): void {
    this.#world = world;
    this.#seed = seed;
  }

  beginRule(rule: string): void {
    if (this.rule === undefined) this.#random = undefined;
    this.rule = rule;
    this.#isFirstDraw = true;
  }

  /** Runs a synchronous action with the stand-ins in place. No other code can run meanwhile, so none sees them. */
  during<Result>(action: () => Result): Result {
    const [random, RealDate, { now }] = [Math.random, Date, performance];
    const ownNow = Object.getOwnPropertyDescriptor(performance, "now");
    const dateNow = (): number => RealDate.now() + this.#clockShift();
    Math.random = () => this.#draw();
    performance.now = () => now.call(performance) + this.#clockShift();
    globalThis.Date = new Proxy(RealDate, {
      construct: (target, values, subclass) =>
        Reflect.construct(target, values.length ? values : [dateNow()], subclass),
      get: (target, key) => (key === "now" ? dateNow : Reflect.get(target, key)),
    });
    try {
      return action();
    } finally {
      Math.random = random;
      globalThis.Date = RealDate;
      if (ownNow) Object.defineProperty(performance, "now", ownNow);
      else Reflect.deleteProperty(performance, "now");
    }
  }

  #draw(): number {
    const isFirst = this.#isFirstDraw;
    this.#isFirstDraw = false;
    if (this.rule) this.lastUse = `${this.rule} calls Math.random: use the random that start and resolve are given.`;
    this.#random ??= createRandom(`ambient ${this.#seed}`);
    return isFirst && this.#world !== "ordinary" ? FIRST_DRAW[this.#world] : this.#random.float();
  }

  #clockShift(): number {
    if (this.rule) this.lastUse = `${this.rule} reads the clock: count time in the state, or send it in a command.`;
    return this.#world === "high" ? ++this.#leaps * CLOCK_LEAP_MS : 0;
  }
}
