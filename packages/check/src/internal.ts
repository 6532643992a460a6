// What turnlog's other packages share with this one, as `#check`.

export { type CheckProgress, runCheck } from "./check.ts";
export { DEFAULT_MAX_POSITIONS, runExploration } from "./explore/explore.ts";
export { describeFailure } from "./failure-text.ts";
export { checkOnCores } from "./threads/check-on-cores.ts";
