// What the other workspaces share with this one. Users cannot import it.

export { Condition, Grouping, Measure } from "./find/expression.ts";
export type { Facts } from "./find/facts.ts";
export { looksLikeExpression, scanCondition, scanExpression, scanText } from "./find/find.ts";
export {
  encodeClosing,
  encodeDeparture,
  encodeHistory,
  encodeRebase,
  encodeStep,
  formatRecordIfPossible,
} from "./format/encode.ts";
export { hashState } from "./format/lines.ts";
export { changesByEvent } from "./inspect/changes.ts";
export { parsePath, pathInto } from "./inspect/path.ts";
export { Playhead } from "./inspect/playhead.ts";
export { collect, inspectionLens, type Scan, scanSteps } from "./inspect/scan.ts";
export { scanValues } from "./inspect/values.ts";
export { scanCauses } from "./inspect/why.ts";
export { RecordIndex } from "./record-index.ts";
export { asRecordTimeline, RecordTimeline } from "./record-timeline.ts";
export { openSource } from "./source.ts";
export { briefly, isEndless } from "./verify/difference.ts";
export { renew } from "./verify/renew.ts";
export { positionAfter, refereeAt } from "./verify/step.ts";
export { DEFAULT_STEP_TIMEOUT_MS, scanDifferences, verifyOneStep } from "./verify/verify.ts";
