/**
 * Records of matches: write, read, search, compare and verify them.
 * @packageDocumentation
 */

export { RecordError } from "./errors.ts";
export type { WriteOptions } from "./files/write.ts";
export { findSteps } from "./find/find.ts";
export { type FollowedRecord, type FollowOptions, followRecord } from "./follow/follow.ts";
export { formatRecord } from "./format/encode.ts";
export type { Base, Ending, RecordHeader } from "./format/lines.ts";
export { type Change, changesAt } from "./inspect/changes.ts";
export { diffRecords, type RecordDiff } from "./inspect/diff.ts";
export { type Reading, valuesOf } from "./inspect/values.ts";
export { type Cause, why } from "./inspect/why.ts";
export { type MatchRecord, readRecord } from "./match-record.ts";
export {
  type ForkOptions,
  forkRecord,
  type Recorder,
  type RecorderOptions,
  recordMatch,
  resumeRecord,
} from "./recorder.ts";
export type { RecordInput } from "./source.ts";
export { openTimeline, type Timeline } from "./timeline.ts";
export type { Difference, DifferenceKind } from "./verify/difference.ts";
export { type Verification, verify } from "./verify/verify.ts";
