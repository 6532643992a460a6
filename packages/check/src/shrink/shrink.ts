import fc from "fast-check";
import type { Tagged } from "turnlog";
import { sameJson } from "#engine";
import type { Setups } from "../generate/plans.ts";
import { isOwn } from "../laws/laws.ts";
import { breathe, type Sandbox } from "../sandbox/sandbox.ts";
import type { Finding, Move, Script } from "../script.ts";
import { dropEach, dropPairs, dropRuns, type Pass, shortcut, simplify } from "./edits.ts";
import { retry, scriptOf } from "./retry.ts";

/** Effort is counted in steps played, not in time, so that a failure always shrinks to the same match. */
const EFFORT = { budget: 200_000, ofStarting: 30, ofHang: 2000 };
/** Every success in shrinking a hang is waited out, so the wait is cut to this share of the timeout. */
const HANG_PATIENCE = 0.025;
const OTHER_SEEDS = Array.from({ length: 30 }, (_, index) => String(index + 1));

export interface ShrinkOptions {
  readonly setups: Setups;
  readonly setupSeed?: number;
  readonly signal?: AbortSignal;
  readonly onProgress?: (steps: number) => void;
}

/** Makes a finding's match as short and plain as it can, while it stays legal and breaks the same law. */
export class Shrinker {
  #best: Finding;
  #script: Script;
  #listings: (readonly Tagged[])[] = [];
  #effort = 0;
  readonly #sandbox: Sandbox;
  readonly #options: ShrinkOptions;
  readonly #moves = (): readonly Move[] => this.#script.moves;

  constructor(sandbox: Sandbox, finding: Finding, options: ShrinkOptions) {
    this.#sandbox = sandbox;
    this.#options = options;
    this.#best = finding;
    this.#script = scriptOf(finding);
  }

  async shrink(): Promise<Finding> {
    const first = this.#best;
    const listings = (): (readonly Tagged[])[] => this.#listings;
    await this.#offer(this.#script, "or as long");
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
    do this.#effort = Number.NEGATIVE_INFINITY;
    while (await this.#apply(dropEach(this.#moves, 1, 1)));
    // A rule that outlasted the short wait may only be slow.
    const isHang = first.law === "no-hang" && this.#best !== first;
    const confirmed = isHang ? await retry(this.#sandbox, this.#best, this.#script) : this.#best;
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

  async #simplifySetup(): Promise<void> {
    const { setups, setupSeed } = this.#options;
    const fails = async (setup: unknown): Promise<boolean> =>
      this.#hasBudget && (await this.#offer({ ...this.#script, setup }, "or as long"));
    if ("list" in setups) {
      for (const setup of setups.list) if (sameJson(setup, this.#best.setup) || (await fails(setup))) return;
    } else {
      // With the same seed fast-check makes the same setup, and so knows how to shrink it.
      const holds = fc.asyncProperty(setups.arbitrary, async (setup) => !(await fails(setup)));
      await fc.check(holds, { seed: setupSeed, numRuns: 1 });
    }
  }

  /** Takes a script as the best if it breaks the same law in fewer steps, and says whether it did. */
  async #offer(script: Script, tie?: "or as long"): Promise<boolean> {
    await breathe();
    const { law, stage, attempts } = this.#best;
    const longest = this.#script.moves.length - (tie ? 0 : 1);
    const isBetter = (found: Finding | undefined): found is Finding =>
      found?.law === law && scriptOf(found).moves.length <= longest;
    const timeoutMs = law === "no-hang" ? Math.ceil(this.#sandbox.stepTimeoutMs * HANG_PATIENCE) : undefined;
    this.#effort += EFFORT.ofStarting + script.moves.length;
    const isQuick = isOwn(law) || (law === "no-throw" && stage === "play" && attempts.length > 0);
    if (isQuick && !isBetter(await retry(this.#sandbox, this.#best, script, { isQuick }))) return false;
    const listings: (readonly Tagged[])[] = [];
    const found = await retry(this.#sandbox, this.#best, script, { timeoutMs, listings });
    if (found?.law === "no-hang") this.#effort += EFFORT.ofHang;
    if (!isBetter(found)) return false;
    this.#best = found;
    this.#script = scriptOf(found);
    this.#listings = listings;
    this.#options.onProgress?.(found.steps.length);
    return true;
  }
}
