import fc from "fast-check";
import { createRandom, type Game, InputError } from "turnlog";
import { count, type Tally } from "./coverage.ts";
import { MAX_SETUP_MISSES, plans, type Setups, type Style, setupsOf, unusable } from "./generate/plans.ts";
import { type ProbePool, probePoolOf } from "./generate/probe-maker.ts";
import { Run } from "./run.ts";
import { Sandbox } from "./sandbox/sandbox.ts";
import type { Finding } from "./script.ts";
import { Trial } from "./trial.ts";

/** All that decides what a check's runs do. It is plain data, so that threads can be given it. */
export interface RunnerSettings {
  readonly seed: string;
  readonly setup: unknown;
  readonly maxSteps: number;
  readonly stepTimeoutMs: number;
  readonly bots: boolean;
}

export interface RunResult {
  readonly tally: Tally;
  readonly finding?: Finding;
  /** The seed with which fast-check made the setup, if it did. */
  readonly setupSeed?: number;
}

const MAX_FAST_CHECK_SEED = 2 ** 31 - 1;

/** Plays a check's runs. Each depends only on the settings and its number, so any thread can play any of them. */
export class Runner {
  readonly sandbox: Sandbox;
  readonly setups: Setups;
  readonly #game: Game;
  readonly settings: RunnerSettings;
  readonly #probePool: ProbePool;
  #usesBots: boolean;

  constructor(game: Game, settings: RunnerSettings) {
    this.sandbox = new Sandbox(game, settings.stepTimeoutMs);
    this.setups = setupsOf(game, settings.setup);
    this.#game = game;
    this.settings = settings;
    this.#probePool = probePoolOf(game, createRandom(settings.seed).int(0, MAX_FAST_CHECK_SEED));
    this.#usesBots = settings.bots;
  }

  async run(index: number, maxSteps: number = this.settings.maxSteps): Promise<RunResult> {
    const { setups } = this;
    const random = createRandom(`${this.settings.seed}/${index}`);
    const [{ seed, style }] = fc.sample(plans, { seed: random.int(0, MAX_FAST_CHECK_SEED), numRuns: 1 });
    for (let misses = 1; ; misses++) {
      const setupSeed = random.int(0, MAX_FAST_CHECK_SEED);
      const place = "list" in setups ? index % setups.list.length : 0;
      const [setup] =
        "list" in setups ? [setups.list[place]] : fc.sample(setups.arbitrary, { seed: setupSeed, numRuns: 1 });
      try {
        const result = await this.#play(setup, seed, style, maxSteps);
        // A busy or sleeping machine can outlast any timeout once.
        return {
          ...(result.finding?.law === "no-hang" ? await this.#play(setup, seed, style, maxSteps) : result),
          setupSeed,
        };
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        if ("list" in setups || misses >= MAX_SETUP_MISSES) throw unusable(this.#game, setups, place, error);
      }
    }
  }

  async #play(setup: unknown, seed: string, planned: Style, maxSteps: number): Promise<RunResult> {
    const { stepTimeoutMs } = this.settings;
    const style = this.#usesBots ? planned : { ...planned, botShare: 0 };
    const trial = new Trial(this.sandbox, setup, seed);
    const run = new Run(trial, { game: this.#game, style, probePool: this.#probePool, maxSteps });
    const finding = await this.sandbox.run(run.play()).then(
      () => undefined,
      (error) => trial.findingOf(error),
    );
    if (run.slowBot !== undefined) {
      this.#usesBots = false;
      const { tally, finding } = await this.#play(setup, seed, style, maxSteps);
      const slow = `The bot "${run.slowBot}" took over ${stepTimeoutMs} ms at step ${trial.steps.length + 1} of seed ${seed}`;
      return { finding, tally: { ...tally, botFault: `${slow}, so the check went on without bots.` } };
    }
    const { tally } = run;
    tally.steps = trial.steps.length;
    for (const { command, events } of trial.steps) {
      count(tally.commands, command.type);
      for (const { type } of events) count(tally.events, type);
    }
    return { tally, finding };
  }
}
