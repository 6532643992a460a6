import { rmSync, statSync } from "node:fs";
import { withFile } from "@turnlog/base/node";
import { type Game, type Leaving, type Match, type PlayResult, RuleError } from "@turnlog/engine";
import { type Ending, openTimeline, RecordError, type Timeline, UnrecordableError } from "@turnlog/record";
import { asRecordTimeline } from "@turnlog/record/internal";
import { type Recorder, recordMatch, resumeRecord } from "@turnlog/record/node";
import { type Move, OpenMatch, type Progress, playOn } from "../matches/open-match.ts";
import { type Receipt, Receipts } from "../matches/receipts.ts";
import { Undos } from "../matches/undos.ts";
import { type Monitor, readingTimeOf } from "../monitor.ts";
import { RpcError } from "../rpc/errors.ts";
import { type Entry, writeEntry } from "./entry.ts";
import { ReceiptFile } from "./receipt-file.ts";

/** A step that is stopped while it is being written would be answered with an error, and yet be kept. */
const WRITING_MS = 60_000;

/** Where a match is kept. */
export interface MatchFiles {
  readonly recordFile: string;
  readonly entryFile: string;
  readonly receiptFile: string;
  readonly monitor: Monitor;
  /** Runs work on the files. */
  use<T>(work: () => T): T;
  /** Reports a failure that fails no request. */
  warn(error: unknown): void;
}

/**
 * A match whose files are the truth. What is in memory is dropped when a write fails, and read again from them.
 * A change counts once it is in the record: what the other files say of it beforehand is only an intention.
 */
export class StoredMatch extends OpenMatch {
  readonly #game: Game;
  readonly #place: MatchFiles;
  readonly #receiptFile: ReceiptFile;
  #entry: Entry;
  #progress: Progress | undefined;
  /** Made at the first change, so that a match can be looked at on a full disk, and a restart writes nothing. */
  #recorder: Recorder | undefined;
  /** Whether the files may hold an intention that came to nothing. */
  #isUnsettled = true;
  #latestRevision = 0;

  constructor(id: string, game: Game, entry: Entry, place: MatchFiles) {
    const { undos, undoMarks, undoing, ...settings } = entry;
    super(id, settings, statSync(place.recordFile, { throwIfNoEntry: false })?.mtimeMs ?? Date.now());
    this.#game = game;
    this.#entry = entry;
    this.#place = place;
    this.#receiptFile = new ReceiptFile(place.receiptFile);
  }

  /** Writes a new match's files. The entry comes last: without it there is no match. */
  begin(match: Match): void {
    const { recordFile, entryFile } = this.#place;
    this.#onDisk(() => {
      try {
        this.#recorder = recordMatch(match, recordFile, { durable: true });
        this.#progress = { match, undos: new Undos(), receipts: new Receipts(), forfeit: undefined };
        writeEntry(entryFile, this.#entry);
      } catch (error) {
        for (const file of [entryFile, recordFile]) rmSync(file, { force: true });
        throw error instanceof UnrecordableError ? new RuleError(match.game.name, { step: 0 }, error) : error;
      }
    });
    this.#closeIfFinished();
  }

  load(): Progress {
    this.#progress ??= this.#onDisk(() => {
      const timeline = this.#read();
      const { length, ending } = timeline.record;
      const undos = this.#undosAt(length);
      const forfeit = ending?.end === "forfeit" ? ending : undefined;
      const receipts = new Receipts(this.#receiptFile.read(undos.revisionAt(length) + (forfeit ? 1 : 0)));
      return { match: timeline.matchAt(), undos, receipts, forfeit };
    });
    this.#latestRevision = this.#progress.undos.revisionAt(this.#progress.match.stepCount);
    return this.#progress;
  }

  play(move: Move): PlayResult {
    const { player, command, receipt } = move;
    // A command that is refused writes nothing.
    const refusal = this.match.refusal(player, command);
    if (refusal) return { ok: false, refusal };
    const { monitor } = this.#place;
    const beforeKeeping = (match: Match): void => {
      move.beforeKeeping?.(match);
      monitor.allow(WRITING_MS);
    };
    const result = this.#onDisk(() => {
      const { match } = this.#writable();
      this.#isUnsettled = receipt !== undefined;
      if (receipt) this.#receiptFile.append(receipt);
      return playOn(match, { ...move, beforeKeeping });
    });
    if (!result.ok) return result;
    this.#isUnsettled = false;
    if (receipt) this.load().receipts.add(receipt);
    this.#closeIfFinished();
    monitor.allow(0);
    return result;
  }

  keepRefusal(receipt: Receipt): void {
    this.#onDisk(() => {
      this.#settle();
      this.#receiptFile.append(receipt);
    });
    this.load().receipts.add(receipt);
  }

  undo(): void {
    const progress = this.load();
    this.#onDisk(() => {
      const { match } = this.#writable();
      this.#isUnsettled = true;
      this.#writeEntry({ ...this.#entry, undoing: match.stepCount });
      match.undo();
      progress.undos = progress.undos.backTo(match.stepCount);
    });
  }

  leave(leaving: Leaving): void {
    this.#onDisk(() => this.#writable().match.leave(leaving));
    this.#closeIfFinished();
  }

  endByForfeit(ending: Ending): void {
    this.#onDisk(() => this.#writable().close(ending));
    this.#recorder = undefined;
    this.load().forfeit = ending;
  }

  close(): void {
    const { entryFile } = this.#place;
    this.#onDisk(() => withFile("write", entryFile, () => rmSync(entryFile, { force: true })));
    this.#closeRecord(() => {
      this.#receiptFile.remove();
      const timeline = this.#recorder ? undefined : this.#read();
      if (timeline && !timeline.record.ending) this.#recorder = resumeRecord(timeline, { durable: true });
    });
  }

  suspend(): void {
    this.#closeRecord();
  }

  #closeIfFinished(): void {
    if (this.match.outcome) this.#closeRecord();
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

  #writable(): Recorder {
    this.#settle();
    this.#recorder ??= resumeRecord(this.#read(), { durable: true });
    this.load().match = this.#recorder.match;
    return this.#recorder;
  }

  /** Writes what came of the last intention. After one more change to the record, nobody could tell. */
  #settle(): void {
    if (!this.#isUnsettled) return;
    const { undos, receipts } = this.load();
    const { undoing, ...entry } = this.#entry;
    if (undoing !== undefined) this.#writeEntry({ ...entry, undos: undos.count, undoMarks: undos.marks });
    this.#receiptFile.rewrite(receipts);
    this.#isUnsettled = false;
  }

  #writeEntry(entry: Entry): void {
    writeEntry(this.#place.entryFile, entry);
    this.#entry = entry;
  }

  #undosAt(steps: number): Undos {
    const { undos: count, undoMarks, undoing = 0 } = this.#entry;
    const undos = new Undos(count, undoMarks);
    return steps < undoing ? undos.backTo(steps) : undos;
  }

  #read(): Timeline {
    const { recordFile, monitor } = this.#place;
    monitor.allow(readingTimeOf(statSync(recordFile, { throwIfNoEntry: false })?.size ?? 0));
    const timeline = openTimeline(this.#game, recordFile);
    const [mismatch] = asRecordTimeline(timeline).mismatches;
    if (mismatch) {
      const reason = `by step ${mismatch.step} the replayed state is not the recorded one.`;
      throw new RecordError(recordFile, undefined, reason);
    }
    if (this.#undosAt(timeline.length).revisionAt(timeline.length) < this.#latestRevision) {
      throw new RecordError(recordFile, undefined, "steps that were acknowledged are gone.");
    }
    return timeline;
  }

  #onDisk<T>(work: () => T): T {
    try {
      return this.#place.use(work);
    } catch (cause) {
      if (cause instanceof RuleError || cause instanceof RpcError) throw cause;
      this.#progress = undefined;
      this.#recorder = undefined;
      this.#isUnsettled = true;
      // The cause names paths, and may quote the record.
      const message = "The match's files cannot be read or written. The server's log says why.";
      throw new RpcError("storageFailed", message, { cause });
    }
  }
}
