// Arenas on many threads or machines, and statistics of matches.

export { recordFile } from "./record-folder.ts";
export { workQueue } from "./redis/queue-worker.ts";
export { type ArenaObserver, type ArenaRequest, executeArena } from "./run.ts";
export type { UseReport } from "./stats/command-uses.ts";
export type { DistributionReport, Estimate } from "./stats/distribution.ts";
export type { NamedMeasure } from "./stats/measure.ts";
export { playedMatches, recordCounter } from "./stats/sources.ts";
export { type CountedMatch, type GroupReport, Statistics } from "./stats/statistics.ts";
