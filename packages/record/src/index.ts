/**
 * Records of matches: write, read, search, compare and verify them.
 * @packageDocumentation
 */

export { RecordError } from "./errors.ts";
export type { WriteOptions } from "./files/write.ts";
export { formatRecord } from "./format/encode.ts";
export type { Base, Ending, RecordHeader } from "./format/lines.ts";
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
