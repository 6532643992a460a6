import { loadGame } from "#node";
import { Runner, type RunnerSettings, type RunResult } from "../runner.ts";

/** Some of a check's runs, by their numbers. */
export interface Batch {
  readonly specifier: string;
  readonly settings: RunnerSettings;
  readonly from: number;
  readonly size: number;
}

// A thread serves one check, so all its batches have the same game and settings.
let runner: Runner | undefined;

export default async function playBatch({ specifier, settings, from, size }: Batch): Promise<RunResult[]> {
  runner ??= new Runner(await loadGame(specifier), settings);
  const results: RunResult[] = [];
  while (results.length < size && !results.at(-1)?.finding) results.push(await runner.run(from + results.length));
  return results;
}
