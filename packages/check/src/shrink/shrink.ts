import { sameJson } from "@turnlog/base";
import type { Tagged } from "@turnlog/engine";
import fc from "fast-check";
import { hangOf, type Runner } from "../runner.ts";
import { isSameFault, type RunFinding, type Script, type ScriptedMove } from "../script.ts";
import { dropEach, dropPairs, dropRuns, type Pass, shortcut, simplify } from "./edits.ts";
import { Restarts } from "./restarts.ts";
import { retry, scriptOf, sharedSteps } from "./retry.ts";

const DEFAULT_SHRINK_TIME_MS = 10_000;
/** The longest delay that a timer takes. */
const LONGEST_TIMER_MS = 2 ** 31 - 1;
/** The search for a new, short match gets at most this share of the time, so that slow rules leave some for editing. */
const OPENING_SHARE = 0.4;
/** Effort is counted in steps played, so that a failure always shrinks to the same match, given the time. */
const EFFORT = { budget: 60_000, ofStarting: 20, ofHang: 2000 };
/** How many new runs, and steps in all, may go into looking for an earlier failure. */
const FRESH = { runs: 100, steps: 4000 };
/** A story of up to this many steps is short enough to read. */
const SHORT_STORY = 15;
/** How much effort restarts may spend without a success: at first, and then while the story is not a short one. */
const PATIENCE = { first: 5000, whileLong: 400_000 };
/** Restarts do not try to better a story of this many steps. */
const SHORTEST_WORTH_SEEKING = 3;
/** Every success in shrinking a hang is waited out, so the wait is cut to this share of the timeout. */
const HANG_PATIENCE = 0.025;
const OTHER_SEEDS = Array.from({ length: 20 }, (_, index) => String(index + 1));

export interface ShrinkOptions {
  /** The seed with which fast-check made the setup. */
  readonly setupSeed?: number;
  readonly signal?: AbortSignal;
  readonly timeMs?: number;
  /** Is given the length of the best match so far, and the share of the time that is spent. */
  readonly onProgress?: (steps: number, share: number) => void;
}

/** Makes a finding's match as short and plain as it can, while it stays legal and shows the same fault. */
export class Shrinker {
  /** Whether it stopped for want of time. */
  isOutOfTime = false;
  #best: RunFinding;
  #script: Script;
  #setupSeed: number | undefined;
  #listings: (readonly Tagged[])[] = [];
  #effort = 0;
  readonly #restarts: Restarts;
  readonly #runner: Runner;
  readonly #options: ShrinkOptions;
  readonly #timeMs: number;
  readonly #began = performance.now();
  readonly #moves = (): readonly ScriptedMove[] => this.#script.moves;

  constructor(runner: Runner, finding: RunFinding, options: ShrinkOptions) {
    this.#runner = runner;
    this.#options = options;
    this.#timeMs = Math.min(options.timeMs ?? DEFAULT_SHRINK_TIME_MS, LONGEST_TIMER_MS);
    this.#restarts = new Restarts(runner);
    this.#setupSeed = options.setupSeed;
    this.#best = finding;
    this.#script = scriptOf(finding);
  }

  /** The best match that it finds before its time is up or its signal is aborted. */
  async shrink(): Promise<RunFinding> {
    const first = this.#best;
    const runner = this.#runner;
    const { signal } = this.#options;
    const confirmed = await runner.sandbox.until(signal, async () => {
      this.isOutOfTime = !(await this.#within(this.#timeMs, () => this.#improve()));
      // A rule that outlasted the short wait may only be slow.
      return first.law === "no-hang" ? retry(runner, this.#best, this.#script) : undefined;
    });
    if (first.law !== "no-hang") return this.#best;
    return confirmed?.law === first.law ? confirmed : first;
  }

  /** Gives a job so much time, and says whether that was enough. */
  async #within(timeMs: number, job: () => Promise<void>): Promise<boolean> {
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), timeMs);
    await this.#runner.sandbox.until(deadline.signal, job).finally(() => clearTimeout(timer));
    return !deadline.signal.aborted;
  }

  async #improve(): Promise<void> {
    const isHang = this.#best.law === "no-hang";
    await this.#offer(this.#script, "or as long");
    if (!isHang) {
      await this.#within(this.#timeMs * OPENING_SHARE, async () => {
        // A new short match is far cheaper to come by than a whole new run, and may spare most of those.
        await this.#restart(PATIENCE.first, SHORT_STORY);
        await this.#seekEarlierFailure();
      });
    }
    await this.#apply(dropRuns(this.#moves));
    await this.#simplifySetup();
    if (!isHang && (await this.#restart(PATIENCE.first, SHORTEST_WORTH_SEEKING))) await this.#simplifySetup();
    await this.#edit();
    if (!isHang && (await this.#restart(PATIENCE.whileLong, SHORT_STORY))) {
      this.#effort = 0;
      await this.#restart(PATIENCE.first, SHORTEST_WORTH_SEEKING);
      await this.#simplifySetup();
      await this.#edit();
    }
    // Whatever the effort so far, it ends on a match from which no single step can be dropped.
    this.#effort = Number.NEGATIVE_INFINITY;
    while (await this.#apply(dropEach(this.#moves, 1, 1)));
  }

  async #edit(): Promise<void> {
    const listings = (): (readonly Tagged[])[] => this.#listings;
    for (let before: RunFinding | undefined; before !== this.#best; ) {
      before = this.#best;
      while (await this.#apply(dropRuns(this.#moves)));
      for (const seed of OTHER_SEEDS) if (this.#hasBudget) await this.#offer({ ...this.#script, seed });
      if (await this.#apply(dropPairs(this.#moves))) continue;
      await this.#apply(simplify(this.#moves, listings), "or as long");
      if (this.#best === before) await this.#apply(shortcut(this.#moves, listings));
    }
  }

  /**
   * Under shuffled decks, dropping one step changes all that follow, so only a new match can be much shorter.
   * Its effort is counted apart. It stops once the best has no more than `enough` steps, and says whether it found one.
   */
  async #restart(patience: number, enough: number): Promise<boolean> {
    const [before, effort] = [this.#best, this.#effort];
    this.#effort = 0;
    while (this.#effort < patience && this.#best.steps.length > enough) {
      this.#showProgress();
      const { script, setupSeed, effort: spent } = await this.#restarts.next(this.#best, patience - this.#effort);
      this.#effort += spent;
      if (!script || !(await this.#offer(script))) continue;
      this.#setupSeed = setupSeed ?? this.#setupSeed;
      // A long match that is new may hold steps that it does not need.
      this.#effort = 0;
      await this.#apply(dropRuns(this.#moves));
      this.#effort = 0;
    }
    this.#effort = effort;
    return this.#best !== before;
  }

  get #hasBudget(): boolean {
    return this.#effort < EFFORT.budget;
  }

  #showProgress(): void {
    this.#options.onProgress?.(this.#best.steps.length, Math.min(1, (performance.now() - this.#began) / this.#timeMs));
  }

  /** Offers all that a pass has, and says whether any was taken. */
  async #apply(pass: Pass, tie?: "or as long"): Promise<boolean> {
    const before = this.#best;
    for (const moves of pass) {
      if (!this.#hasBudget) break;
      await this.#offer({ ...this.#script, moves }, tie);
    }
    return this.#best !== before;
  }

  /** Another setup or style may meet in a few steps what no editing of this match could. */
  async #seekEarlierFailure(): Promise<void> {
    this.#runner.focusOn(this.#best);
    for (let index = 0, steps = 0; index < FRESH.runs && steps < FRESH.steps && this.#hasBudget; index++) {
      if (this.#script.moves.length <= 1) return;
      const result = await this.#runner.run(index, this.#script.moves.length >> 1);
      const { tally, findings, setupSeed } = result;
      steps += tally.steps;
      if (hangOf(result)) return;
      const finding = findings.find((found) => isSameFault(found, this.#best));
      if (finding && (await this.#offer(scriptOf(finding), undefined, finding))) this.#setupSeed = setupSeed;
    }
  }

  async #simplifySetup(): Promise<void> {
    const { setups } = this.#runner;
    const fails = async (setup: unknown): Promise<boolean> =>
      this.#hasBudget && (await this.#offer({ ...this.#script, setup }, "or as long"));
    if ("list" in setups) {
      for (const setup of setups.list) if (sameJson(setup, this.#best.setup) || (await fails(setup))) return;
    } else {
      // With the same seed fast-check makes the same setup, and so knows how to shrink it.
      const holds = fc.asyncProperty(setups.arbitrary, async (setup) => !(await fails(setup)));
      await fc.check(holds, { seed: this.#setupSeed, numRuns: 1 });
    }
  }

  /** Takes a script as the best if it shows the same fault in fewer steps, and says whether it did. */
  async #offer(script: Script, tie?: "or as long", target: RunFinding = this.#best): Promise<boolean> {
    this.#showProgress();
    const runner = this.#runner;
    const { law } = target;
    const onEffort = (effort: number): void => {
      this.#effort += effort;
    };
    const longest = this.#script.moves.length - (tie ? 0 : 1);
    const isBetter = (found: RunFinding | undefined): found is RunFinding =>
      found !== undefined && isSameFault(found, target) && scriptOf(found).moves.length <= longest;
    this.#effort += EFFORT.ofStarting + script.moves.length - sharedSteps(target, script);
    if (law !== "no-hang" && !isBetter(await retry(runner, target, script, { isScreening: true, onEffort })))
      return false;
    const timeoutMs = law === "no-hang" ? Math.ceil(runner.sandbox.stepTimeoutMs * HANG_PATIENCE) : undefined;
    const listings: (readonly Tagged[])[] = [];
    const found = await retry(runner, target, script, { timeoutMs, listings, onEffort });
    this.#effort += found?.law === "no-hang" ? EFFORT.ofHang : script.moves.length;
    if (!isBetter(found)) return false;
    this.#best = found;
    this.#script = scriptOf(found);
    this.#listings = listings;
    return true;
  }
}
