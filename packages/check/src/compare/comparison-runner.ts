import { InputError } from "@turnlog/base";
import { createRandom, type Game } from "@turnlog/engine";
import { assertGame } from "@turnlog/engine/internal";
import fc from "fast-check";
import { plans, type RunPlan } from "../generate/plans.ts";
import { Violation } from "../laws/laws.ts";
import { abandoned, MAX_FAST_CHECK_SEED, Runner, type RunnerSettings, type RunResult } from "../runner.ts";
import { Sandbox, type Task } from "../sandbox/sandbox.ts";
import type { RunFinding } from "../script.ts";
import { scriptOf } from "../shrink/retry.ts";
import { Trial } from "../trial.ts";
import { VersionComparison } from "./comparison.ts";
import { isHuge, OddSetups } from "./odd-setups.ts";

/** Every other run tries this many odd setups, some at edges of the schemas, and plays the last valid one for a while. */
const ODD = { setups: 16, edges: 6, steps: 100 };
/** A version is not said to hang alone unless the other gets through in this share of the timeout. */
const CLEARLY_FASTER = 0.25;

/** Plays two versions of a game side by side. Only a difference between them is a finding. */
export class ComparisonRunner extends Runner {
  override readonly goesOn = false;
  readonly #other: Sandbox;
  readonly #stateOnly: boolean;
  readonly #oddSetups: OddSetups;

  constructor(game: Game, settings: RunnerSettings, other: Game, stateOnly: boolean) {
    assertGame(other);
    super(game, settings, [game, other]);
    this.#other = new Sandbox(other, settings.stepTimeoutMs, this.sandbox.ambient);
    this.#stateOnly = stateOnly;
    this.#oddSetups = new OddSetups([game, other], createRandom(settings.seed));
  }

  override open(setup: unknown, seed: string): Trial {
    return new VersionComparison(this.sandbox, this.#other, setup, seed, this.#stateOnly);
  }

  override async run(index: number, maxSteps: number = this.settings.maxSteps): Promise<RunResult> {
    const isOdd = index % 2 === 1 && this.settings.setup === undefined;
    const odd = isOdd ? await this.#runOddSetups(index, Math.min(maxSteps, ODD.steps)) : undefined;
    return odd ?? super.run(index, maxSteps);
  }

  override setupOf(index: number, setupSeed: number): unknown {
    // Only even runs take a usual setup, and they must go through the whole of a list.
    return super.setupOf(index >> 1, setupSeed);
  }

  protected override async play(setup: unknown, plan: RunPlan, maxSteps: number): Promise<RunResult> {
    const result = await super.play(setup, plan, maxSteps);
    const [seen] = result.findings;
    const finding = seen?.law === "no-hang" ? await this.#blameHang(seen) : seen;
    return finding?.law === "same-game" ? { ...result, findings: [finding] } : abandoned(result);
  }

  async #runOddSetups(index: number, maxSteps: number): Promise<RunResult | undefined> {
    const random = createRandom(`${this.settings.seed}/${index}`);
    const [plan] = fc.sample(plans, { seed: random.int(0, MAX_FAST_CHECK_SEED), numRuns: 1 });
    let valid: { setup: unknown } | undefined;
    for (let tries = 0; tries < ODD.setups; tries++) {
      const usual = this.setupOf(random.int(0, 999), random.int(0, MAX_FAST_CHECK_SEED));
      const edge = ODD.edges * (index >> 1) + tries;
      const setup = tries < ODD.edges ? this.#oddSetups.atEdge(usual, edge) : this.#oddSetups.next(usual, random);
      const fits = [this.sandbox, this.#other].map(({ game }) => game.schemas.setup.safeParse(setup).success);
      if (!fits.includes(true) || (isHuge(setup) && !fits.includes(false))) continue;
      try {
        const result = await this.play(setup, plan, 0);
        if (result.findings.length > 0) return result;
        if (!result.tally.abandoned) valid = { setup };
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    }
    return valid && this.play(valid.setup, plan, maxSteps);
  }

  /** A hang ends both versions' playing, so each is given the match alone. */
  async #blameHang(finding: RunFinding): Promise<RunFinding> {
    const { setup, seed, moves } = scriptOf(finding);
    const getsThrough = (sandbox: Sandbox): Promise<boolean> => {
      const trial = new Trial(sandbox, setup, seed, "same-game");
      function* play(): Task {
        trial.begin();
        for (const move of moves) yield void trial.play(move);
        for (const seat of trial.active) trial.legal(seat);
        for (const move of finding.attempts) trial.refusalOf(move);
      }
      const timeoutMs = Math.ceil(sandbox.stepTimeoutMs * CLEARLY_FASTER);
      return sandbox.run(play(), timeoutMs).then(
        () => true,
        (error) => !(error instanceof Violation && error.law === "no-hang"),
      );
    };
    const [here, there] = [await getsThrough(this.sandbox), await getsThrough(this.#other)];
    if (here === there) return finding;
    const message = `Only ${here ? "the other" : "this"} version hangs: ${finding.message}`;
    return { ...finding, law: "same-game", message, isHang: true };
  }
}
