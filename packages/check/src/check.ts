import type { Game } from "turnlog";
import { shouldYield, yieldToEventLoop } from "#bots";
import { assertGame, freshSeed } from "#engine";
import { type Coverage, Totals } from "./coverage.ts";
import { type Failure, failureOf } from "./failure.ts";
import { assertCounts } from "./options.ts";
import { Runner, type RunnerSettings, type RunResult } from "./runner.ts";
import { DEFAULT_STEP_TIMEOUT_MS } from "./sandbox/sandbox.ts";
import { diagnose } from "./shrink/diagnose.ts";
import { Shrinker } from "./shrink/shrink.ts";

/** How much to check, and how. */
export interface CheckOptions<SetupInput = unknown> {
  /** The same seed gives the same runs. By default, a new one. */
  readonly seed?: string;
  /** How many matches to play. By default 1,000, or fewer once they come to 20,000 steps. */
  readonly runs?: number;
  /** Begin no run after this many milliseconds. Without `runs`, go on until then. */
  readonly timeMs?: number;
  /** Leave out the seed's first so many runs, to go straight to one that failed. */
  readonly skip?: number;
  /** The one setup to use. By default, the game's `setups`. */
  readonly setup?: SetupInput;
  /** Cut a match at this many steps. By default 2,000. */
  readonly maxSteps?: number;
  /** A step that takes longer is taken to loop for ever. By default 2,000. */
  readonly stepTimeoutMs?: number;
  /** Whether the game's own bots play some of the runs. By default they do. */
  readonly bots?: boolean;
  /** Ends the check early, with a report of what it has done. */
  readonly signal?: AbortSignal;
}

/** What a check found. */
export interface CheckReport {
  /** Whether no law was broken. */
  readonly ok: boolean;
  /** The seed of the check. */
  readonly seed: string;
  /** How many matches were played, a failing one included. */
  readonly runs: number;
  /** How many steps they had in all. */
  readonly steps: number;
  /** What the runs reached. */
  readonly coverage: Coverage;
  /** What a pass does not vouch for, such as an ending that no run reached. */
  readonly warnings: readonly string[];
  /** The first broken law. */
  readonly failure?: Failure;
  /** With a failure, the options that find it again at once, in place of the same ones of this check. */
  readonly reproduce?: { readonly seed: string; readonly skip: number; readonly runs: number };
}

/** How far a check has come. */
export interface CheckProgress {
  readonly runs: number;
  readonly steps: number;
  /** How much of the check is done, from 0 to 1. */
  readonly share: number;
  /** Once a law is broken, the length of the shortest match yet that breaks it. */
  readonly shrunkTo?: number;
}

/** How the command line has a say in a check. */
export interface CheckHooks {
  /** The results of the runs from `first` on, in order and without end. By default, `runner` plays them all. */
  results?(runner: Runner, first: number): AsyncIterable<RunResult>;
  onProgress?(progress: CheckProgress): void;
}

export const DEFAULT_MAX_STEPS = 2000;
/** The default effort is counted in runs and steps, never in time, so that a seed gives one result on any machine. */
const DEFAULT_EFFORT = { runs: 1000, steps: 20_000, leastRuns: 20 };
const SEED_LENGTH = 8;

/** Checks a game and reports, whether or not a law is broken. */
export async function runCheck(game: Game, options: CheckOptions = {}, hooks: CheckHooks = {}): Promise<CheckReport> {
  assertGame(game);
  const settings = settingsOf(options);
  const { skip = 0, signal } = options;
  const { seed } = settings;
  const runner = new Runner(game, settings);
  const totals = new Totals(game);
  const began = performance.now();
  let last: RunResult | undefined;
  for await (last of (hooks.results ?? playRuns)(runner, skip)) {
    totals.add(last.tally);
    const share = shareDone(options, totals, performance.now() - began);
    hooks.onProgress?.({ runs: totals.runs, steps: totals.steps, share: Math.min(share, 1) });
    if (last.finding || share >= 1 || signal?.aborted) break;
  }
  const { runs, steps, coverage } = totals;
  const report = { ok: !last?.finding, seed, runs, steps, coverage, warnings: totals.warnings(settings.maxSteps) };
  if (!last?.finding) return report;

  const { sandbox } = runner;
  const { finding, repeats } = await diagnose(sandbox, last.finding);
  const onProgress = (shrunkTo: number): void => hooks.onProgress?.({ runs, steps, share: 1, shrunkTo });
  const shrinker = new Shrinker(runner, finding, { setupSeed: last.setupSeed, signal, onProgress });
  const failure = await failureOf(
    game,
    sandbox,
    repeats ? await shrinker.shrink() : finding,
    last.finding.steps.length,
  );
  // What a module remembers may have come from any run before.
  const reproduce = failure.law === "determinism" ? { seed, skip, runs } : { seed, skip: skip + runs - 1, runs: 1 };
  return { ...report, failure, reproduce };
}

/** Plays runs in this thread, one after another. */
export async function* playRuns(runner: Runner, first: number): AsyncGenerator<RunResult> {
  for (let index = first; ; index++) {
    yield await runner.run(index);
    if (shouldYield()) await yieldToEventLoop();
  }
}

function settingsOf(options: CheckOptions): RunnerSettings {
  const { runs, timeMs, skip, setup, maxSteps = DEFAULT_MAX_STEPS, stepTimeoutMs = DEFAULT_STEP_TIMEOUT_MS } = options;
  assertCounts({
    runs: [runs, 1],
    timeMs: [timeMs, 1],
    skip: [skip, 0],
    maxSteps: [maxSteps, 0],
    stepTimeoutMs: [stepTimeoutMs, 1],
  });
  const seed = String(options.seed ?? freshSeed().slice(0, SEED_LENGTH));
  return { seed, setup, maxSteps, stepTimeoutMs, bots: options.bots ?? true };
}

function shareDone({ runs, timeMs }: CheckOptions, done: Totals, elapsedMs: number): number {
  if (runs !== undefined || timeMs !== undefined) {
    return Math.max(runs ? done.runs / runs : 0, timeMs ? elapsedMs / timeMs : 0);
  }
  const bySteps = Math.min(done.steps / DEFAULT_EFFORT.steps, done.runs / DEFAULT_EFFORT.leastRuns);
  return Math.max(done.runs / DEFAULT_EFFORT.runs, bySteps);
}
