import { ftruncateSync } from "node:fs";
import type { Step } from "@turnlog/engine";
import { type BackupChange, matchOf } from "../storage/backup.ts";
import { JOURNAL, writeAll } from "./descriptors.ts";
import { LineBuilder } from "./line-format.ts";
import type { JournalEntry } from "./protocol.ts";
import type { Reporter } from "./reporter.ts";

/** At this length the supervisor is brought up to date, and the file is emptied. */
const MAX_LENGTH = 2 ** 20;

/**
 * What the supervisor needs to take over stdio, in a file that it reads only if this process dies.
 * Waking it for each request would cost a fifth of the speed.
 */
export class Journal {
  readonly #entries = new LineBuilder<JournalEntry>();
  /** Those since the last checkpoint. */
  #changes: { change: BackupChange; step: Step | undefined }[] = [];
  /** How many of them are in the file. */
  #written = 0;
  /** Bytes, as Latin-1. */
  #unanswered = "";
  #checkpoint = 0;
  #length = 0;

  constructor(private readonly reporter: Reporter) {
    this.#entries.add({ checkpoint: 0 });
  }

  /** It is written with the next entry, or by `flush`. If the process ends first, it has not happened. */
  save(change: BackupChange, step: Step | undefined): void {
    this.#changes.push({ change, step });
  }

  /** Notes input, before any of it is run. Like the next three, it gives whether the file could be written. */
  read(chunk: Buffer): boolean {
    const read = chunk.toString("latin1");
    this.#unanswered += read;
    this.#entries.add({ read });
    return this.flush();
  }

  /** With `unsent`, the reply is still to be written, and `sent` must follow. */
  answered(length: number, unsent?: string): boolean {
    this.#unanswered = this.#unanswered.slice(length);
    this.#entries.add({ answered: length });
    if (unsent === undefined) return this.flush();
    this.#entries.add({ unsent });
    return this.#write();
  }

  sent(): boolean {
    this.#entries.add({ unsent: "" });
    return this.flush();
  }

  flush(): boolean {
    if (!this.#write()) return false;
    if (this.#length <= MAX_LENGTH) return true;
    this.checkpoint();
    this.#length = 0;
    this.#entries.add({ checkpoint: this.#checkpoint });
    return succeeds(() => ftruncateSync(JOURNAL));
  }

  /** Tells the supervisor all that the file says, which it then no longer needs. */
  checkpoint(): void {
    const closed = new Set(this.#changes.flatMap(({ change }) => ("remove" in change ? change.remove : [])));
    for (const { change, step } of this.#changes) {
      if ("remove" in change || !closed.has(matchOf(change))) this.reporter.post({ change }, JSON.stringify(step));
    }
    this.reporter.send({ checkpoint: ++this.#checkpoint, unanswered: this.#unanswered });
    this.#changes = [];
    this.#written = 0;
  }

  // Steps become text only here, when their reply is already on its way.
  #write(): boolean {
    for (; this.#written < this.#changes.length; this.#written++) {
      const { change, step } = this.#changes[this.#written];
      this.#entries.add({ change }, JSON.stringify(step));
    }
    const line = this.#entries.take();
    this.#length += line.length;
    return succeeds(() => writeAll(JOURNAL, line));
  }
}

function succeeds(work: () => void): boolean {
  try {
    work();
    return true;
  } catch {
    return false;
  }
}
