/**
 * Records of matches: write, read, search, compare and verify them in memory. This is all that a browser gets.
 * @packageDocumentation
 */

export type { Change } from "@turnlog/base";
export { RecordError, UnrecordableError } from "./errors.ts";
export { findSteps } from "./find/find.ts";
export { formatRecord } from "./format/encode.ts";
export type { Base, Ending, RecordHeader } from "./format/lines.ts";
export { changesAt } from "./inspect/changes.ts";
export { diffRecords, type RecordDiff } from "./inspect/diff.ts";
export { type Reading, valuesOf } from "./inspect/values.ts";
export { type Cause, why } from "./inspect/why.ts";
export type { MatchRecord } from "./match-record.ts";
export { readRecord } from "./record-index.ts";
export { openTimeline } from "./record-timeline.ts";
export type { RecordInput } from "./source.ts";
export type { Timeline } from "./timeline.ts";
export type { Difference, DifferenceKind } from "./verify/difference.ts";
export { type Verification, type VerifyOptions, verify } from "./verify/verify.ts";
