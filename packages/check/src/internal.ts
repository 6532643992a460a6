// What turnlog's other packages share with this one, as `#check`.

export { type CheckProgress, playRuns, runCheck } from "./check.ts";
export { DEFAULT_MAX_POSITIONS, runExploration } from "./explore/explore.ts";
export { describeFailure } from "./failure-text.ts";
export { Runner, type RunnerSettings, type RunResult } from "./runner.ts";
