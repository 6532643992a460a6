// What turnlog's other packages share with this one, as `#check`.

export type { CheckProgress } from "./check.ts";
export { loadRevision } from "./compare/revision.ts";
export { DEFAULT_MAX_POSITIONS, runExploration } from "./explore/explore.ts";
export { describeChanges, describeFailure, describeStory } from "./failure-text.ts";
export { runReach } from "./reach/reach.ts";
export { checkOnCores, type HostedCheck } from "./threads/check-on-cores.ts";
