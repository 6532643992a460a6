import { randomUUID } from "node:crypto";
import { closeSync, fstatSync, openSync, readSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { MAX_MESSAGE_BYTES } from "@turnlog/client/internal";
import type { Backups } from "../storage/backup.ts";
import type { Endpoint } from "../transports/endpoint.ts";
import { isBlank, LineSplitter } from "../transports/line-splitter.ts";
import { lineReader } from "./line-format.ts";
import type { JournalEntry, StdioReport } from "./protocol.ts";

const [STDIN, STDOUT] = [0, 1];
const OWNER_ONLY = 0o600;

/** The supervisor's account of its standard input and output while the rules' process has them. */
export class LentStdio {
  /** Resolves when they are the supervisor's again, and the reply to all that was answered is written. */
  readonly returned: Promise<void>;
  #onReturn = (): void => {};
  #isLent = true;
  #checkpoint = 0;
  /** Bytes, as Latin-1. */
  #unanswered = "";

  /** Only pipes are worth it, since nobody waits for each reply to a file. Windows does not share them in this way. */
  static ifPossible(backups: Backups): LentStdio | undefined {
    const isPipe = (descriptor: number): boolean => fstatSync(descriptor).isFIFO() || fstatSync(descriptor).isSocket();
    if (process.platform === "win32" || !isPipe(STDIN) || !isPipe(STDOUT)) return undefined;
    const file = join(tmpdir(), `turnlog-${randomUUID()}`);
    try {
      const journal = openSync(file, "ax+", OWNER_ONLY);
      // Without a name it goes with the last process that has it open, however that ends.
      rmSync(file);
      return new LentStdio(journal, backups);
    } catch {
      return undefined;
    }
  }

  private constructor(
    private readonly journal: number,
    private readonly backups: Backups,
  ) {
    this.returned = new Promise((resolve) => {
      this.#onReturn = resolve;
    });
  }

  /** What the process that borrows them must be started with. */
  get descriptors(): number[] {
    return [STDIN, STDOUT, this.journal];
  }

  hear(report: StdioReport): void {
    if ("unsent" in report) this.takeBack(report.unsent);
    else [this.#checkpoint, this.#unanswered] = [report.checkpoint, report.unanswered];
  }

  /** Call it when the process has ended, if it has not given them back. */
  takeBack(unsent?: string): void {
    if (!this.#isLent) return;
    this.#isLent = false;
    const noted = this.#readJournal();
    closeSync(this.journal);
    if (unsent ?? noted) process.stdout.write(unsent ?? noted, "latin1");
    this.#onReturn();
  }

  /** Puts what was read and not answered back into standard input. */
  restoreInput(): void {
    if (this.#unanswered) process.stdin.unshift(this.#takeUnanswered());
  }

  /** For a server that is closing, and reads no more: has it answer the whole lines that were read. */
  answerRest(server: Endpoint): void {
    this.takeBack();
    const answer = async (line: Buffer): Promise<void> => {
      const reply = isBlank(line) ? undefined : await server.handle(line, { trusted: true });
      if (reply !== undefined) process.stdout.write(`${reply}\n`);
    };
    new LineSplitter(MAX_MESSAGE_BYTES, answer, () => {}).push(this.#takeUnanswered());
  }

  #takeUnanswered(): Buffer {
    const bytes = Buffer.from(this.#unanswered, "latin1");
    this.#unanswered = "";
    return bytes;
  }

  /**
   * Gives the output that may not have been written. A journal from before the last checkpoint has nothing new, and a
   * line that was cut short has not happened.
   */
  #readJournal(): string {
    let isNew = false;
    let unsent = "";
    const lines = lineReader<JournalEntry>((entry, text) => {
      if ("checkpoint" in entry) isNew = entry.checkpoint === this.#checkpoint;
      else if (!isNew) return;
      else if ("read" in entry) this.#unanswered += entry.read;
      else if ("answered" in entry) this.#unanswered = this.#unanswered.slice(entry.answered);
      else if ("unsent" in entry) unsent = entry.unsent;
      else this.backups.apply(entry.change, text.toString());
    });
    const bytes = Buffer.alloc(fstatSync(this.journal).size);
    lines.push(bytes.subarray(0, readSync(this.journal, bytes, { position: 0 })));
    return unsent;
  }
}
