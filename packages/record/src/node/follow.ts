import { setTimeout as sleep } from "node:timers/promises";
import type { Game } from "@turnlog/engine";
import type { MatchRecord } from "../match-record.ts";
import { RecordIndex } from "../record-index.ts";
import { RecordTimeline } from "../record-timeline.ts";
import { openSource } from "../source.ts";
import type { Timeline } from "../timeline.ts";
import { Tail } from "./tail.ts";

// Polling, because file events are lost on network disks and in containers, and a rename ends a watch.
const POLL_MS = 50;
const NEWLINE = 0x0a;
const GZIP_MARK = 0x1f;

/** A followed record, as it stands. */
export interface FollowedRecord {
  /** The record so far. */
  readonly record: MatchRecord;
  /** `undefined` if there is no game to read it with. */
  readonly timeline: Timeline | undefined;
  /**
   * Whether the file was read from its start, as at first and after an undo, so that any step may differ.
   * Otherwise `record` and `timeline` are the same objects as last time, grown.
   */
  readonly isFresh: boolean;
}

/** How to follow a record. */
export interface FollowOptions {
  /** The game, or a way to find it by the name in the header. Without one there is no timeline. */
  readonly game?: Game | ((name: string) => Game | undefined | Promise<Game | undefined>);
  /** Ends the following. Nothing else does but leaving the loop: even a closed record may be resumed. */
  readonly signal?: AbortSignal;
}

/** Yields a record that another process is writing: once it has a header, then whenever it gains or loses whole lines. */
export async function* followRecord(file: string, options: FollowOptions = {}): AsyncGenerator<FollowedRecord, void> {
  while (!options.signal?.aborted) yield* followUntilReplaced(file, options);
}

async function* followUntilReplaced(
  file: string,
  { game, signal }: FollowOptions,
): AsyncGenerator<FollowedRecord, void> {
  const tail = new Tail(file);
  let opened: { record: RecordIndex; timeline: Timeline | undefined } | undefined;
  let content: Buffer = Buffer.alloc(0);
  for (let more = tail.read(); more && !signal?.aborted; more = tail.read()) {
    if (!opened) {
      content = content.length === 0 ? more : Buffer.concat([content, more]);
      if (content.includes(NEWLINE) || content[0] === GZIP_MARK) {
        const source = openSource({ file, content });
        const found = typeof game === "function" ? await game(source.header.game) : game;
        const timeline = found && new RecordTimeline(found, source);
        opened = { record: timeline?.record ?? new RecordIndex(source), timeline };
        content = Buffer.alloc(0);
        yield { ...opened, isFresh: true };
      }
    } else if (more.length > 0) {
      const linesBefore = countLines(opened.record);
      opened.record.append(more);
      if (countLines(opened.record) > linesBefore) yield { ...opened, isFresh: false };
    }
    // An abort only cuts the wait short.
    await sleep(POLL_MS, undefined, { signal }).catch(() => {});
  }
}

function countLines({ length, bases, departures, ending }: MatchRecord): number {
  return length + bases.length + departures.length + (ending ? 1 : 0);
}
