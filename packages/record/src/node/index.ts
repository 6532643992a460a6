/**
 * Records of matches: write, read, search, compare and verify them, in files or in memory.
 * @packageDocumentation
 */

export type { WriteOptions } from "@turnlog/base/node";
export * from "../index.ts";
export type { Recorder, RecorderOptions } from "./file-recorder.ts";
export { type FollowedRecord, type FollowOptions, followRecord } from "./follow.ts";
export { type ForkOptions, forkRecord, recordMatch, resumeRecord } from "./recorder.ts";
