// What the other workspaces share with this one. Users cannot import it.

export type { CheckProgress } from "./check.ts";
export { numberedFile } from "./check-game.ts";
export { loadRevision } from "./compare/revision.ts";
export { Corpus, type CorpusReport } from "./corpus/corpus.ts";
export { DEFAULT_MAX_POSITIONS, runExploration } from "./explore/explore.ts";
export { describeChanges, describeFailure, describeStory } from "./failure-text.ts";
export { LineCoverage } from "./lines/line-coverage.ts";
export { runReach } from "./reach/reach.ts";
export { checkOnCores, type HostedCheck } from "./threads/check-on-cores.ts";
