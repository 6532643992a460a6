import type { Game, Tagged, Transition } from "@turnlog/engine";
import type { Facts } from "@turnlog/record/internal";
import type { RunPlan } from "../generate/plans.ts";
import { Violation } from "../laws/laws.ts";
import { abandoned, Runner, type RunnerSettings, type RunResult, type StepTest } from "../runner.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import type { Probe, ScriptedMove } from "../script.ts";
import { Trial } from "../trial.ts";

/** Whether a step is the one that is looked for. */
export type Goal = (facts: Facts) => boolean;

/** Plays matches in search of a goal. To reuse the shrinker, meeting it counts as breaking a law, `unreached`. */
export class GoalRunner extends Runner {
  override readonly goesOn = false;
  readonly #goal: Goal;

  constructor(game: Game, settings: RunnerSettings, goal: Goal) {
    super(game, settings);
    this.#goal = goal;
  }

  override open(setup: unknown, seed: string): Trial {
    return new GoalTrial(this.sandbox, setup, seed, this.#goal);
  }

  override stepTestOf(): StepTest {
    return ({ after, ...facts }, step) => this.#goal({ ...facts, state: after, step });
  }

  protected override async play(setup: unknown, plan: RunPlan, maxSteps: number): Promise<RunResult> {
    const result = await super.play(setup, plan, maxSteps);
    return result.findings[0]?.law === "unreached" ? result : abandoned(result);
  }
}

class GoalTrial extends Trial {
  readonly #goal: Goal;

  constructor(sandbox: Sandbox, setup: unknown, seed: string, goal: Goal) {
    super(sandbox, setup, seed, "unreached");
    this.#goal = goal;
  }

  override begin(): void {
    super.begin();
    this.#look({ state: this.state, step: 0 });
  }

  override probe(moves: readonly ScriptedMove[]): Probe[] {
    return moves.map((move) => ({ move, refusal: this.refusalOf(move) }));
  }

  protected override assertStep(_: Game, { after, ...facts }: Transition<object, Tagged, Tagged>, step: number): void {
    this.#look({ ...facts, state: after, step });
  }

  #look(facts: Facts): void {
    if (this.#goal(facts)) throw new Violation("unreached", "The condition holds.");
  }
}
