import { copy } from "@turnlog/base";
import type { Game, Refusal, Step } from "@turnlog/engine";
import { foldInPlace } from "@turnlog/engine/internal";
import type { Facts } from "@turnlog/record/internal";
import type { RunPlan } from "../generate/plans.ts";
import { Violation } from "../laws/laws.ts";
import { abandoned, Runner, type RunnerSettings, type RunResult, type StepTest } from "../runner.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import type { ScriptedMove, Start } from "../script.ts";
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
  /** A state that is folded one step behind, which is cheaper than a copy at every step. */
  #before: object = {};

  constructor(sandbox: Sandbox, setup: unknown, seed: string, goal: Goal) {
    super(sandbox, setup, seed, "unreached");
    this.#goal = goal;
  }

  override begin(): void {
    super.begin();
    this.#before = copy<object>(this.state);
    this.#look({ state: this.state, step: 0 });
  }

  override resume(start: Start, moves: readonly ScriptedMove[], steps: readonly Step[]): void {
    super.resume(start, moves, steps);
    this.#before = copy<object>(this.state);
  }

  override probe(moves: readonly ScriptedMove[]): (Refusal | undefined)[] {
    return moves.map((move) => this.judge(move)).map((verdict) => (verdict.ok ? undefined : verdict.refusal));
  }

  override play(move: ScriptedMove): boolean {
    if (!super.play(move)) return false;
    const { step, player, command, events } = this.steps[this.steps.length - 1];
    this.#look({ state: this.state, before: this.#before, step, player, command, events });
    foldInPlace(this.game, this.#before, events);
    return true;
  }

  #look(facts: Facts): void {
    if (this.#goal(facts)) throw new Violation("unreached", "The condition holds.");
  }
}
