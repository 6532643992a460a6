import { InputError, shouldYield, yieldToEventLoop } from "@turnlog/base";
import type { Game } from "@turnlog/engine";
import { assertGame, freshSeed } from "@turnlog/engine/internal";
import { ComparisonRunner } from "./compare/comparison-runner.ts";
import { type Coverage, Totals } from "./coverage.ts";
import { type Failure, failureOf } from "./failure.ts";
import { type Fault, Faults } from "./faults.ts";
import { Familiarity } from "./inspect/familiarity.ts";
import { assertCounts } from "./options.ts";
import { Runner, type RunnerSettings, type RunResult } from "./runner.ts";
import { DEFAULT_STEP_TIMEOUT_MS } from "./sandbox/sandbox.ts";
import type { RunFinding } from "./script.ts";
import { reportSecrets, type Secrecy, type Secret } from "./secrecy/secrets.ts";
import { diagnose } from "./shrink/diagnose.ts";
import { retry, scriptOf } from "./shrink/retry.ts";
import { Shrinker, type ShrinkOptions } from "./shrink/shrink.ts";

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
  /** Fail on what is otherwise an advisory, such as a leak in a game without `reveals`, or a key that is bound twice. */
  readonly strict?: boolean;
  /** Another version of the game. The two are then held to one law in place of the rest: that they play alike. */
  readonly against?: Game;
  /** With `against`, let the events differ so long as the states do not. */
  readonly stateOnly?: boolean;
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
  /** The parts of the state that a seat cannot tell. */
  readonly secrets: readonly Secret[];
  /** For a game that hides anything, how well that could be checked. */
  readonly secrecy?: Secrecy;
  /** The faults that did not fail the check, each with its shrunk match. Each is also among the `warnings`. */
  readonly advisories: readonly Failure[];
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
  /** Holds the last failure from one check to the next, which tries it before any run. */
  readonly memory?: { finding?: RunFinding };
}

const DEFAULT_MAX_STEPS = 2000;
/** The default effort is counted in runs and steps, never in time, so that a seed gives one result on any machine. */
const DEFAULT_EFFORT = { runs: 1000, steps: 20_000, leastRuns: 20 };
/** A comparison has no dear laws to check, and every other run of it is a short one on an odd setup. */
const COMPARISON_EFFORT = { runs: 2000, steps: 60_000, leastRuns: 80 };
const SEED_LENGTH = 8;

/** Checks a game and reports, whether or not a law is broken. */
export async function runCheck(game: Game, options: CheckOptions = {}, hooks: CheckHooks = {}): Promise<CheckReport> {
  assertGame(game);
  const settings = settingsOf(options);
  const { skip = 0, signal, strict = false, against, stateOnly = false } = options;
  const { seed } = settings;
  if (stateOnly && !against) throw new InputError("The option stateOnly (--state-only) needs against (--against).");
  const runner = against ? new ComparisonRunner(game, settings, against, stateOnly) : new Runner(game, settings);
  const totals = new Totals(game);
  const faults = new Faults({ strict, declaresReveals: !against && game.reveals !== undefined });
  const effort = against ? COMPARISON_EFFORT : DEFAULT_EFFORT;
  const last = hooks.memory?.finding;
  const again = last && (await retry(runner, last, scriptOf(last)));
  if (again) faults.add({ finding: again }, again.law === last.law);
  const began = performance.now();
  for await (const result of faults.isDecided ? [] : (hooks.results ?? playRuns)(runner, skip)) {
    const origin = { run: skip + totals.runs, setupSeed: result.setupSeed };
    totals.add(result.tally);
    for (const finding of result.flagged) faults.add({ finding, ...origin }, false);
    if (result.finding) faults.add({ finding: result.finding, ...origin }, true);
    const share = shareDone(options, effort, totals, performance.now() - began);
    hooks.onProgress?.({ runs: totals.runs, steps: totals.steps, share: Math.min(share, 1) });
    if (faults.isDecided || share >= 1 || signal?.aborted) break;
  }
  const { runs, steps, coverage } = totals;
  const { fatal, advised } = faults.verdict(totals.secrets);
  const leak = [fatal, ...advised].some((fault) => fault?.finding.law === "secrecy");
  const { secrets, secrecy } = against
    ? { secrets: [], secrecy: undefined }
    : reportSecrets(game, totals.secrets, { leak, failure: fatal !== undefined });
  const onProgress = (shrunkTo: number): void => hooks.onProgress?.({ runs, steps, share: 1, shrunkTo });
  const tell = async (fault: Fault): Promise<Failure> => {
    const finding = await shrunk(runner, fault, fault === fatal, { signal, onProgress });
    if (hooks.memory && fault === fatal) hooks.memory.finding = finding;
    return failureOf(game, runner.sandbox, finding, fault.finding.steps.length);
  };
  if (hooks.memory) hooks.memory.finding = undefined;
  const advisories: Failure[] = [];
  for (const fault of advised) advisories.push(await tell(fault));
  const warnings = [
    ...advisories.map(({ law, message }) => `${law}: ${message.replace(/\n\s*/g, " ")}`),
    ...totals.warnings(settings.maxSteps),
    ...(secrecy?.checked === "no" && secrecy.note && !fatal ? [secrecy.note] : []),
  ];
  const report = { ok: !fatal, seed, runs, steps, coverage, warnings, secrets, secrecy, advisories };
  if (!fatal) return report;
  const failure = await tell(fatal);
  if (fatal.run === undefined) return { ...report, failure };
  // What a module remembers may have come from any run before, and variety is judged over them all.
  const needsAllRuns = failure.law === "determinism" || failure.law === "imagine-varies";
  return { ...report, failure, reproduce: needsAllRuns ? { seed, skip, runs } : { seed, skip: fatal.run, runs: 1 } };
}

async function shrunk(runner: Runner, fault: Fault, isFatal: boolean, options: ShrinkOptions): Promise<RunFinding> {
  const { law } = fault.finding;
  if (law === "imagine-varies" || fault.finding.isHang) return fault.finding;
  // An advisory must not turn into a failure of another law, and two versions that differ may both be at fault.
  const isDiagnosed = isFatal && law !== "same-game";
  const { finding, repeats } = isDiagnosed ? await diagnose(runner, fault.finding) : { ...fault, repeats: true };
  if (!repeats || (law === "no-hang" && finding.sighting)) return finding;
  return new Shrinker(runner, finding, { ...options, setupSeed: fault.setupSeed }).shrink();
}

/** Plays runs in this thread, one after another. */
export async function* playRuns(
  runner: Runner,
  first: number,
  familiarity = new Familiarity(),
): AsyncGenerator<RunResult> {
  runner.familiar = familiarity.counts;
  for (let index = first; ; index++) {
    const result = await runner.run(index);
    familiarity.learn(result.tally);
    yield result;
    if (shouldYield()) await yieldToEventLoop();
  }
}

export function settingsOf(options: CheckOptions): RunnerSettings {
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
