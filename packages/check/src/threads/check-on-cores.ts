import type { Game } from "turnlog";
import { ALL_CORES, inPool } from "#node";
import { type CheckOptions, type CheckProgress, type CheckReport, playRuns, runCheck } from "../check.ts";
import type { Runner, RunResult } from "../runner.ts";
import type { Batch } from "./check-thread.ts";

/** A check runs alone for this long, to learn how long a run takes. */
const TRIAL_MS = 500;
/** Threads take about a second to start and warm up, so less work than this is not worth sharing. */
const WORTH_SHARING_MS = 4000;
const BATCH_MS = 100;

export interface HostedCheck extends CheckOptions {
  /** By default all cores, if the check turns out to be long. */
  readonly workers?: number;
  onProgress?(progress: CheckProgress): void;
}

/** Checks a game, on as many threads as are worth it. Each loads the game anew from `specifier`. */
export async function checkOnCores(game: Game, specifier: string, options: HostedCheck): Promise<CheckReport> {
  const workers = options.workers ?? ALL_CORES;
  let share = 0;

  async function* results(runner: Runner, first: number): AsyncGenerator<RunResult> {
    const began = performance.now();
    let played = 0;
    for await (const result of playRuns(runner, first)) {
      yield result;
      played++;
      const elapsed = performance.now() - began;
      const isLong = elapsed > TRIAL_MS && (elapsed / share) * (1 - share) > WORTH_SHARING_MS;
      if (workers > 1 && (isLong || options.workers !== undefined)) break;
    }
    const size = Math.ceil((BATCH_MS * played) / (performance.now() - began));
    function* batches(): Generator<Batch> {
      for (let from = first + played; ; from += size) yield { specifier, settings: runner.settings, from, size };
    }
    const thread = new URL("./check-thread.js", import.meta.url);
    for await (const batch of inPool<Batch, RunResult[]>(thread, batches(), workers)) yield* batch;
  }

  const onProgress = (progress: CheckProgress): void => {
    share = progress.share;
    options.onProgress?.(progress);
  };
  return runCheck(game, options, { results, onProgress });
}
