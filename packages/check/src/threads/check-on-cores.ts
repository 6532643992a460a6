import type { Game } from "@turnlog/engine";
import { ALL_CORES, inPool } from "@turnlog/loader";
import { type CheckHooks, type CheckProgress, type CheckReport, runCheck } from "../check.ts";
import { addReached, type LineCoverage, type ReachedCode } from "../lines/line-coverage.ts";
import { scriptPrefixOf, unreachedLines } from "../lines/unreached.ts";
import type { Runner, RunResult } from "../runner.ts";
import type { PlayedRuns, RunBatch } from "./check-thread.ts";

/** A check runs alone for this long, to learn how long a run takes. */
const TRIAL_MS = 500;
/** Threads take about a second to start and warm up, so less work than this is not worth sharing. */
const WORTH_SHARING_MS = 4000;
const BATCH_MS = 100;

export interface HostedCheck extends Omit<CheckHooks, "results"> {
  /** By default all cores, if the check turns out to be long. */
  readonly workers?: number;
  /** With this, begun before the game was loaded, a pass says which lines of the game's files no run reached. */
  readonly lines?: LineCoverage;
}

/** Checks a game, on as many threads as are worth it. Each loads the game anew from `specifier`. */
export async function checkOnCores(game: Game, specifier: string, options: HostedCheck): Promise<CheckReport> {
  // A thread could not load the other version of a comparison, which need not be a file.
  const workers = options.against ? 1 : (options.workers ?? ALL_CORES);
  const { lines } = options;
  const everywhere: ReachedCode = new Map();
  let share = 0;

  async function* results(runner: Runner, first: number): AsyncGenerator<RunResult> {
    const began = performance.now();
    let played = 0;
    for await (const result of runner.runsFrom(first)) {
      yield result;
      played++;
      const elapsed = performance.now() - began;
      const isLong = elapsed > TRIAL_MS && (elapsed / share) * (1 - share) > WORTH_SHARING_MS;
      if (workers > 1 && runner.hasLearned && (isLong || options.workers !== undefined)) break;
    }
    const size = Math.ceil((BATCH_MS * played) / (performance.now() - began));
    const followed = lines && scriptPrefixOf(game);
    function* batches(): Generator<RunBatch> {
      for (let from = first + played; ; from += size)
        yield { specifier, settings: runner.settings, from, size, followed, familiar: runner.familiar };
    }
    const thread = new URL("./check-thread.js", import.meta.url);
    let next = first + played;
    for await (const { batch, reached } of inPool<RunBatch, PlayedRuns>(thread, batches(), workers)) {
      for (const [url, mask] of reached ?? []) addReached(everywhere, url, mask);
      yield* batch;
      for (let skipped = batch.length; skipped < size; skipped++) yield await runner.run(next + skipped);
      next += size;
    }
  }

  const onProgress = (progress: CheckProgress): void => {
    share = progress.share;
    options.onProgress?.(progress);
  };
  const report = await runCheck(game, { ...options, results, onProgress });
  if (!lines || !report.ok || options.signal?.aborted) return report;
  for (const [url, mask] of lines.take(scriptPrefixOf(game))) addReached(everywhere, url, mask);
  const unreached = unreachedLines(game, everywhere);
  return { ...report, coverage: { ...report.coverage, unreached } };
}
