import { existsSync } from "node:fs";
import { InputError } from "@turnlog/base";
import { isSameFile } from "@turnlog/base/node";
import type { Match } from "@turnlog/engine";
import { encodeHistory } from "../format/encode.ts";
import { RecordIndex } from "../record-index.ts";
import { asRecordTimeline } from "../record-timeline.ts";
import { openSource } from "../source.ts";
import type { Timeline } from "../timeline.ts";
import { FileRecorder, type Recorder, type RecorderOptions } from "./file-recorder.ts";

/** Where and how to fork a record. */
export interface ForkOptions extends RecorderOptions {
  /** The last step to keep. By default, all. */
  readonly at?: number;
  /** New dice from there on. By default, the same. */
  readonly seed?: string;
}

/** Records a match to a file: the steps so far, then each as it is played. */
export function recordMatch<M extends Match>(match: M, file: string, options: RecorderOptions = {}): Recorder<M> {
  return new FileRecorder(match, file, encodeHistory(match), match.draws, options);
}

/** Plays on from a step of a record, under today's rules, into a new record. The original is never touched. */
export function forkRecord<T extends Timeline>(
  timeline: T,
  file: string,
  options: ForkOptions = {},
): Recorder<ReturnType<T["matchAt"]>> {
  if (isSameFile(file, timeline.record.file)) {
    throw new InputError(`${file} is the record being forked, which is never changed. Name a new file.`);
  }
  return carryOn(timeline, file, { ...options, at: options.at ?? timeline.length });
}

/** Plays on from the end of a record, in the same file, with the same dice as if the match had never stopped. */
export function resumeRecord<T extends Timeline>(
  timeline: T,
  options: Pick<RecorderOptions, "durable"> = {},
): Recorder<ReturnType<T["matchAt"]>> {
  const { record } = asRecordTimeline(timeline);
  // Windows cannot rename over a file that is open.
  record.detach();
  assertNotWrittenSince(record);
  return carryOn(timeline, record.file, { durable: options.durable, force: true });
}

/** Resuming replaces the file, and would lose any step that another writer has put there. */
function assertNotWrittenSince(record: RecordIndex): void {
  if (!existsSync(record.file)) return;
  const stored = new RecordIndex(openSource(record.file));
  try {
    const known = record.linesThrough();
    for (const { text } of stored.linesThrough()) {
      if (text === known.next().value?.text) continue;
      throw new InputError(`Cannot resume ${record.file}: another program has written to it since it was opened.`);
    }
  } finally {
    stored.close();
  }
}

function carryOn<T extends Timeline>(
  timeline: T,
  file: string,
  options: ForkOptions,
): Recorder<ReturnType<T["matchAt"]>>;
function carryOn(timeline: Timeline, file: string, { at, seed, ...options }: ForkOptions): Recorder {
  const recorded = timeline.matchAt(at);
  const match = seed === undefined ? recorded : recorded.fork({ seed });
  // The old lines are kept as they stand, so that each segment is still read by the rules that wrote it.
  return new FileRecorder(match, file, asRecordTimeline(timeline).record.linesThrough(at), recorded.draws, options);
}
