import fc from "fast-check";
import type { Tagged } from "turnlog";
import { shouldYield, yieldToEventLoop } from "#bots";
import { sameJson } from "#engine";
import type { Runner } from "../runner.ts";
import type { Finding, Move, Script } from "../script.ts";
import { dropEach, dropPairs, dropRuns, type Pass, shortcut, simplify } from "./edits.ts";
import { retry, scriptOf, sharedSteps } from "./retry.ts";

/** Effort is counted in steps played, not in time, so that a failure always shrinks to the same match. */
const EFFORT = { budget: 60_000, ofStarting: 20, ofHang: 2000 };
/** How many new runs, and steps in all, may go into looking for an earlier failure. */
const FRESH = { runs: 100, steps: 4000 };
/** Every success in shrinking a hang is waited out, so the wait is cut to this share of the timeout. */
const HANG_PATIENCE = 0.025;
const OTHER_SEEDS = Array.from({ length: 20 }, (_, index) => String(index + 1));

export interface ShrinkOptions {
  /** The seed with which fast-check made the setup. */
  readonly setupSeed?: number;
  readonly signal?: AbortSignal;
  readonly onProgress?: (steps: number) => void;
}

/** Makes a finding's match as short and plain as it can, while it stays legal and breaks the same law. */
export class Shrinker {
  #best: Finding;
  #script: Script;
  #setupSeed: number | undefined;
  #listings: (readonly Tagged[])[] = [];
  #effort = 0;
  readonly #runner: Runner;
  readonly #options: ShrinkOptions;
  readonly #moves = (): readonly Move[] => this.#script.moves;

  constructor(runner: Runner, finding: Finding, options: ShrinkOptions) {
    this.#runner = runner;
    this.#options = options;
    this.#setupSeed = options.setupSeed;
    this.#best = finding;
    this.#script = scriptOf(finding);
  }

  async shrink(): Promise<Finding> {
    const first = this.#best;
    const isHang = first.law === "no-hang";
    const listings = (): (readonly Tagged[])[] => this.#listings;
    await this.#offer(this.#script, "or as long");
    if (!isHang) await this.#seekEarlierFailure();
    await this.#apply(dropRuns(this.#moves));
    await this.#simplifySetup();
    for (let before: Finding | undefined; before !== this.#best; ) {
      before = this.#best;
      while (await this.#apply(dropRuns(this.#moves)));
      for (const seed of OTHER_SEEDS) if (this.#hasBudget) await this.#offer({ ...this.#script, seed });
      if (await this.#apply(dropPairs(this.#moves))) continue;
      await this.#apply(simplify(this.#moves, listings), "or as long");
      if (this.#best === before) await this.#apply(shortcut(this.#moves, listings));
    }
    // Whatever the budget, the promise holds: no single step can be dropped.
    this.#effort = Number.NEGATIVE_INFINITY;
    while (await this.#apply(dropEach(this.#moves, 1, 1)));
    // A rule that outlasted the short wait may only be slow.
    const confirmed = isHang ? await retry(this.#runner.sandbox, this.#best, this.#script) : this.#best;
    return confirmed?.law === first.law ? confirmed : first;
  }

  get #hasBudget(): boolean {
    return this.#effort < EFFORT.budget && !this.#options.signal?.aborted;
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
    for (let index = 0, steps = 0; index < FRESH.runs && steps < FRESH.steps && this.#hasBudget; index++) {
      if (this.#script.moves.length <= 1) return;
      const { tally, finding, setupSeed } = await this.#runner.run(index, this.#script.moves.length >> 1);
      steps += tally.steps;
      if (finding?.law === "no-hang") return;
      if (finding?.law !== this.#best.law) continue;
      if (await this.#offer(scriptOf(finding), undefined, finding)) this.#setupSeed = setupSeed;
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

  /** Takes a script as the best if it breaks the same law in fewer steps, and says whether it did. */
  async #offer(script: Script, tie?: "or as long", target: Finding = this.#best): Promise<boolean> {
    if (shouldYield()) await yieldToEventLoop();
    const { sandbox } = this.#runner;
    const { law } = target;
    const longest = this.#script.moves.length - (tie ? 0 : 1);
    const isBetter = (found: Finding | undefined): found is Finding =>
      found?.law === law && scriptOf(found).moves.length <= longest;
    this.#effort += EFFORT.ofStarting + script.moves.length - sharedSteps(target, script);
    if (law !== "no-hang" && !isBetter(await retry(sandbox, target, script, { isScreening: true }))) return false;
    const timeoutMs = law === "no-hang" ? Math.ceil(sandbox.stepTimeoutMs * HANG_PATIENCE) : undefined;
    const listings: (readonly Tagged[])[] = [];
    const found = await retry(sandbox, target, script, { timeoutMs, listings });
    this.#effort += found?.law === "no-hang" ? EFFORT.ofHang : script.moves.length;
    if (!isBetter(found)) return false;
    this.#best = found;
    this.#script = scriptOf(found);
    this.#listings = listings;
    this.#options.onProgress?.(found.steps.length);
    return true;
  }
}
