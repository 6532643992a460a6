import { counted, InputError } from "@turnlog/base";
import type { Game } from "@turnlog/engine";
import { assertGame, freshSeed } from "@turnlog/engine/internal";
import { DEFAULT_STEP_TIMEOUT_MS } from "@turnlog/record/internal";
import { ComparisonRunner } from "./compare/comparison-runner.ts";
import { type Coverage, Totals } from "./coverage.ts";
import { type Failure, failureOf } from "./failure.ts";
import { Faults } from "./faults.ts";
import type { Law } from "./laws/laws.ts";
import { assertCounts } from "./options.ts";
import { hangOf, Runner, type RunnerSettings, type RunResult } from "./runner.ts";
import type { RunFinding } from "./script.ts";
import { reportSecrets, type Secrecy, type Secret } from "./secrecy/secrets.ts";
import { diagnoseAll, explained } from "./shrink/diagnose.ts";
import { retry, scriptOf } from "./shrink/retry.ts";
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
  /** Laws that may be broken without failing the check, such as `"keys"` or `"invariant: no debt"`. */
  readonly allow?: readonly Law[];
  /** Stop at the first fault. By default the check goes on, and reports each different one. */
  readonly bail?: boolean;
  /** Spend at most this many milliseconds on shrinking each fault. By default 10,000. */
  readonly shrinkTimeMs?: number;
  /** Another version of the game. The two are then held to one law in place of the rest: that they play alike. */
  readonly against?: Game;
  /** With `against`, let the events differ so long as the states do not. */
  readonly stateOnly?: boolean;
  /** Ends the check early, with a report of what it has done. */
  readonly signal?: AbortSignal;
}

/** The options that find a failure again at once, in place of the same ones of its check. */
export interface Reproduction {
  readonly seed: string;
  readonly skip: number;
  readonly runs: number;
}

/** A failure that a check found. */
export interface CheckFailure extends Failure {
  /** How to find it again. */
  readonly reproduce?: Reproduction;
}

/** What a check found. */
export interface CheckReport {
  /** Whether no law was broken, but for those that are allowed. */
  readonly ok: boolean;
  /** The seed of the check. */
  readonly seed: string;
  /** How many matches were played, failing ones included. */
  readonly runs: number;
  /** How many steps they had in all. */
  readonly steps: number;
  /** What the runs reached. */
  readonly coverage: Coverage;
  /** What a pass does not vouch for, such as an ending that no run reached. */
  readonly warnings: readonly string[];
  /** The parts of the state that a seat cannot tell. */
  readonly secrets: readonly Secret[];
  /** For a game that hides anything, how well that could be checked. */
  readonly secrecy?: Secrecy;
  /** The laws that were allowed. Each that was broken is told of among the `warnings`. */
  readonly allowed: readonly Law[];
  /** The faults against those laws, which did not fail the check. Their matches are not shrunk. */
  readonly advisories: readonly Failure[];
  /** One failure for each different fault. */
  readonly failures: readonly CheckFailure[];
  /** The first of `failures`. */
  readonly failure?: CheckFailure;
  /** How to find the first failure again. */
  readonly reproduce?: Reproduction;
}

/** How far a check has come. */
export interface CheckProgress {
  readonly runs: number;
  readonly steps: number;
  /** How much of the runs is done or, while it shrinks, of the time for that. From 0 to 1. */
  readonly share: number;
  /** How many different faults the runs so far have shown. */
  readonly faults?: number;
  /** While it shrinks a fault, the length of the shortest match yet that shows it. */
  readonly shrunkTo?: number;
  /** That fault's law, and its place among the faults, from 1. */
  readonly fault?: { readonly law: Law; readonly number: number; readonly of: number };
}

/** A check's options, with the say that the command line has in it. */
export interface CheckHooks extends CheckOptions {
  /** The results of the runs from `first` on, in order and without end. By default, `runner` plays them all. */
  results?(runner: Runner, first: number): AsyncIterable<RunResult>;
  onProgress?(progress: CheckProgress): void;
  onRun?(result: RunResult): void;
  /** Holds the last failure from one check to the next, which tries it before any run. */
  readonly memory?: { finding?: RunFinding };
}

const DEFAULT_MAX_STEPS = 2000;
/** The default effort is counted in runs and steps, never in time, so that a seed gives one result on any machine. */
const DEFAULT_EFFORT = { runs: 1000, steps: 20_000, leastRuns: 20 };
/** A comparison has no dear laws to check, and every other run of it is a short one on an odd setup. */
const COMPARISON_EFFORT = { runs: 2000, steps: 60_000, leastRuns: 80 };
const SEED_LENGTH = 8;
/** Each run that hangs costs two timeouts, so a check ends after so many. */
const MAX_HANGS = 3;

/** Checks a game and reports, whether or not a law is broken. */
export async function runCheck(game: Game, options: CheckHooks): Promise<CheckReport> {
  assertGame(game);
  const settings = settingsOf(options);
  const { skip = 0, signal, allow: allowed = [], against, stateOnly = false, memory } = options;
  const { seed } = settings;
  if (stateOnly && !against) throw new InputError("The option stateOnly (--state-only) needs against (--against).");
  const runner = against ? new ComparisonRunner(game, settings, against, stateOnly) : new Runner(game, settings);
  const totals = new Totals(game);
  const faults = new Faults(game, allowed);
  const stoppedEarly = await runner.sandbox.until(signal, () => search(runner, options, totals, faults));
  const { runs, steps, coverage } = totals;
  const found = await diagnoseAll(runner, faults.verdict(totals.secrets), faults, signal);
  const fatal = found.filter(({ finding }) => !faults.isAllowed(finding));
  const leak = found.some(({ finding }) => finding.law === "secrecy");
  const { secrets, secrecy } = against
    ? { secrets: [], secrecy: undefined }
    : reportSecrets(game, totals.secrets, { leak, failure: fatal.length > 0 });
  const advisories: Failure[] = [];
  for (const { finding } of found.filter((fault) => !fatal.includes(fault)))
    advisories.push(await failureOf(game, runner.sandbox, finding, finding.steps.length));
  const warnings = [
    ...advisories.map(({ law, message }) => `Allowed, and broken: ${law}. ${message.split("\n")[0]}`),
    ...(stoppedEarly ? [stoppedEarly] : []),
    ...totals.warnings(settings.maxSteps),
    ...(secrecy?.checked === "no" && secrecy.note && fatal.length === 0 ? [secrecy.note] : []),
  ];
  if (memory) memory.finding = undefined;
  const failures: CheckFailure[] = [];
  for (const { finding, run, setupSeed, canShrink } of fatal) {
    const { law } = finding;
    const fault = { law, number: failures.length + 1, of: fatal.length };
    const onProgress = (shrunkTo: number, share: number) =>
      options.onProgress?.({ runs, steps, share, shrunkTo, fault });
    const shrinker = new Shrinker(runner, finding, { signal, setupSeed, timeMs: options.shrinkTimeMs, onProgress });
    const best = canShrink ? await explained(runner, await shrinker.shrink(), signal) : finding;
    if (shrinker.isOutOfTime) {
      warnings.push(
        `The time for shrinking ${law} ran out at ${counted(best.steps.length, "step")}. For more, raise shrinkTimeMs (--shrink-time).`,
      );
    }
    if (memory) memory.finding ??= best;
    // What a module remembers may have come from any run before, and variety is judged over them all.
    const needsAllRuns = law === "determinism" || law === "imagine-varies";
    const reproduce =
      run === undefined ? undefined : needsAllRuns ? { seed, skip, runs } : { seed, skip: run, runs: 1 };
    failures.push({ ...(await failureOf(game, runner.sandbox, best, finding.steps.length)), reproduce });
  }
  const [failure] = failures;
  const report = { ok: !failure, seed, runs, steps, coverage, warnings, secrets, secrecy, allowed, advisories };
  return { ...report, failures, ...(failure && { failure, reproduce: failure.reproduce }) };
}

/** Plays the runs into `totals` and `faults`. Returns why it gave up before its budget was spent, if it did. */
async function search(
  runner: Runner,
  options: CheckHooks,
  totals: Totals,
  faults: Faults,
): Promise<string | undefined> {
  const { skip = 0, against, bail = against !== undefined, memory, results, onProgress, onRun } = options;
  const last = memory?.finding;
  const again = last && (await retry(runner, last, scriptOf(last)));
  if (again) faults.add([again]);
  if (faults.count > 0) return undefined;
  const began = performance.now();
  let hangs = 0;
  for await (const result of results?.(runner, skip) ?? runner.runsFrom(skip)) {
    faults.add(result.findings, { run: skip + totals.runs, setupSeed: result.setupSeed });
    totals.add(result.tally);
    onRun?.(result);
    const share = shareDone(options, against ? COMPARISON_EFFORT : DEFAULT_EFFORT, totals, performance.now() - began);
    onProgress?.({ runs: totals.runs, steps: totals.steps, share: Math.min(share, 1), faults: faults.count });
    if (share >= 1 || (bail && faults.count > 0) || options.signal?.aborted) break;
    if (hangOf(result) && ++hangs === MAX_HANGS)
      return `The check stopped after ${MAX_HANGS} runs had hung, so it may have missed other faults.`;
  }
}

export function settingsOf(options: CheckOptions): RunnerSettings {
  const { runs, timeMs, skip, setup, maxSteps = DEFAULT_MAX_STEPS, stepTimeoutMs = DEFAULT_STEP_TIMEOUT_MS } = options;
  assertCounts({
    runs: [runs, 1],
    timeMs: [timeMs, 1],
    shrinkTimeMs: [options.shrinkTimeMs, 1],
    skip: [skip, 0],
    maxSteps: [maxSteps, 0],
    stepTimeoutMs: [stepTimeoutMs, 1],
  });
  const seed = String(options.seed ?? freshSeed().slice(0, SEED_LENGTH));
  return { seed, setup, maxSteps, stepTimeoutMs, bots: options.bots ?? true };
}

/** How much of a search is done, from 0 to 1 and beyond. */
export function shareDone(
  { runs, timeMs }: CheckOptions,
  effort: typeof DEFAULT_EFFORT,
  done: Totals,
  elapsedMs: number,
): number {
  if (runs !== undefined || timeMs !== undefined) {
    return Math.max(runs ? done.runs / runs : 0, timeMs ? elapsedMs / timeMs : 0);
  }
  const bySteps = Math.min(done.steps / effort.steps, done.runs / effort.leastRuns);
  return Math.max(done.runs / effort.runs, bySteps);
}
