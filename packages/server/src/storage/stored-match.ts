import { rmSync } from "node:fs";
import { type Game, type Match, type PlayResult, RuleError, type Tagged } from "turnlog";
import { openTimeline, RecordError, type Recorder, recordMatch, resumeRecord, type Timeline } from "turnlog/record";
import { withFile } from "#files";
import { asRecordTimeline } from "#record";
import { type OpenMatch, revisionOf } from "../matches/open-match.ts";
import type { Tokens } from "../matches/tokens.ts";
import { RpcError } from "../rpc/errors.ts";
import { type Entry, writeEntry } from "./entry.ts";

/** Where a match is kept. */
export interface Place {
  readonly recordFile: string;
  readonly entryFile: string;
  /** Runs work on the files. */
  use<T>(work: () => T): T;
  /** Reports a failure that fails no request. */
  warn(error: unknown): void;
}

/** A match whose files are the truth. What is in memory is dropped when a write fails, and read again from them. */
export class StoredMatch implements OpenMatch {
  readonly #game: Game;
  readonly #place: Place;
  #entry: Entry;
  #match: Match | undefined;
  /** Made at the first change, so that a match can be looked at on a full disk, and a restart writes nothing. */
  #recorder: Recorder | undefined;
  #latestRevision = 0;

  constructor(
    readonly id: string,
    game: Game,
    entry: Entry,
    place: Place,
  ) {
    this.#game = game;
    this.#entry = entry;
    this.#place = place;
  }

  /** Writes a new match's files. The entry comes last: without it there is no match. */
  begin(match: Match): void {
    const { recordFile, entryFile } = this.#place;
    this.#onDisk(() => {
      try {
        this.#recorder = recordMatch(match, recordFile, { durable: true });
        this.#match = match;
        writeEntry(entryFile, this.#entry);
      } catch (error) {
        for (const file of [entryFile, recordFile]) rmSync(file, { force: true });
        throw error;
      }
    });
    this.#closeIfFinished(match);
  }

  get tokenHashes(): Tokens {
    return this.#entry.tokenHashes;
  }

  get match(): Match {
    return this.load();
  }

  /** Reads the record, unless the match is in memory. */
  load(): Match {
    this.#match ??= this.#onDisk(() => this.#read().matchAt());
    return this.#match;
  }

  get revision(): number {
    this.#latestRevision = revisionOf(this.match.stepCount, this.#entry.undos);
    return this.#latestRevision;
  }

  play(player: number, command: Tagged): PlayResult {
    const refusal = this.#recorder ? undefined : this.match.refusal(player, command);
    if (refusal) return { ok: false, refusal };
    const result = this.#onDisk(() => this.#recorded().play(player, command));
    this.#closeIfFinished(this.match);
    return result;
  }

  undo(): void {
    this.#onDisk(() => {
      const match = this.#recorded();
      // Counted first: a crash in between then skips a revision, where the other order would repeat one.
      const entry = { ...this.#entry, undos: this.#entry.undos + 1 };
      writeEntry(this.#place.entryFile, entry);
      this.#entry = entry;
      match.undo();
    });
  }

  close(): void {
    const { entryFile } = this.#place;
    this.#onDisk(() => withFile("write", entryFile, () => rmSync(entryFile, { force: true })));
    this.#closeRecord(() => {
      if (!this.#recorder && !this.#read().record.ending) this.#recorded();
    });
  }

  suspend(): void {
    this.#closeRecord();
  }

  #closeIfFinished({ outcome }: Match): void {
    if (outcome) this.#closeRecord();
  }

  /** The steps are safe without a closing line, so failing to write one fails no request. */
  #closeRecord(prepare?: () => void): void {
    try {
      this.#place.use(() => {
        prepare?.();
        this.#recorder?.close();
      });
    } catch (error) {
      this.#place.warn(error);
    }
    this.#recorder = undefined;
  }

  #recorded(): Match {
    this.#recorder ??= resumeRecord(this.#read(), { durable: true });
    this.#match = this.#recorder.match;
    return this.#match;
  }

  #read(): Timeline {
    const { recordFile } = this.#place;
    const timeline = openTimeline(this.#game, recordFile);
    const [mismatch] = asRecordTimeline(timeline).mismatches;
    if (mismatch) {
      const reason = `by step ${mismatch.step} the replayed state is not the recorded one.`;
      throw new RecordError(recordFile, undefined, reason);
    }
    if (revisionOf(timeline.length, this.#entry.undos) < this.#latestRevision) {
      throw new RecordError(recordFile, undefined, "steps that were acknowledged are gone.");
    }
    return timeline;
  }

  #onDisk<T>(work: () => T): T {
    try {
      return this.#place.use(work);
    } catch (cause) {
      if (cause instanceof RuleError) throw cause;
      this.#match = undefined;
      this.#recorder = undefined;
      // The cause names paths, and may quote the record.
      const message = "The match's files cannot be read or written. The server's log says why.";
      throw new RpcError("storageFailed", message, { cause });
    }
  }
}
