import { loadGame } from "@turnlog/loader";
import { LineCoverage, type ReachedCode } from "../lines/line-coverage.ts";
import { hangOf, Runner, type RunnerSettings, type RunResult } from "../runner.ts";

/** Some of a check's runs, by their numbers. */
export interface RunBatch {
  readonly specifier: string;
  readonly settings: RunnerSettings;
  readonly familiar: Runner["familiar"];
  readonly from: number;
  readonly size: number;
  /** The start of the URLs of the scripts whose lines are being followed, if any are. */
  readonly followed: string | undefined;
}

/** What came of a batch, and the code that its thread has run so far. */
export interface PlayedRuns {
  readonly batch: readonly RunResult[];
  readonly reached: ReachedCode | undefined;
}

// A thread serves one check, so all its batches have the same game and settings.
let runner: Runner | undefined;
let lines: LineCoverage | undefined;

export default async function playBatch(task: RunBatch): Promise<PlayedRuns> {
  const { specifier, settings, from, size, followed, familiar } = task;
  if (followed) lines ??= LineCoverage.start();
  runner ??= new Runner(await loadGame(specifier), settings);
  runner.familiar = familiar;
  const results: RunResult[] = [];
  while (results.length < size) {
    const result = await runner.run(from + results.length);
    results.push(result);
    // Each hang costs a timeout, and the check may not want to wait for another.
    if (hangOf(result)) break;
  }
  return { batch: results, reached: followed ? lines?.take(followed) : undefined };
}
