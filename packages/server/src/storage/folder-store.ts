import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { InputError, messageOf } from "@turnlog/base";
import { GrowingFile, withFile, writeWhole } from "@turnlog/base/node";
import { MAX_FINISHED } from "../limits.ts";
import { type Commit, recordOf, type Status, stoppedLine } from "../matches/commit.ts";
import { type Head, headAfter } from "../matches/match-log.ts";
import { storageFailed } from "../rpc/errors.ts";
import { claimFolder } from "./folder-lock.ts";
import { LocalStore } from "./memory-store.ts";
import { migrateFolder } from "./migration.ts";
import { SpareDescriptors } from "./spare-descriptors.ts";
import { type Summary, summaryOf } from "./store.ts";

const JOURNAL = ".journal";
const UPTIME_FILE = "server.uptime";
const ABANDONED_DRAFT = /^([0-9a-f]{16}\..*|server\.uptime)\.[0-9a-f]{8}\.tmp$/;

/**
 * A folder with a journal for each open match: its commits, one a line. A commit counts once it is there. The record
 * beside it is only a copy for people and tools, and is written again from the journal if it falls behind.
 */
export class FolderStore extends LocalStore {
  protected readonly maxFinished = MAX_FINISHED.inFolder;
  readonly #release: () => void;
  readonly #spares = new SpareDescriptors();
  /** The files of unfinished matches that this server has written. They hold no descriptor between writes. */
  readonly #journals = new Map<string, GrowingFile>();
  readonly #records = new Map<string, { file: GrowingFile; status: Status }>();
  #isClosed = false;

  /** A match whose files are damaged is reported, and left untouched. */
  constructor(
    private readonly dir: string,
    private readonly warn: (error: unknown) => void,
  ) {
    super();
    this.#release = claimFolder(dir);
    const cannotGoOn = (id: string, cause: unknown): void =>
      warn(new InputError(`Match ${id} cannot go on: ${messageOf(cause)}`, { cause }));
    const hasJournal = (id: string): boolean => existsSync(this.#pathOf(id, JOURNAL));
    migrateFolder(dir, (id, commit) => hasJournal(id) || this.#begin(id, [commit]), cannotGoOn);
    const restored: { id: string; summary: Summary; createdAt: number }[] = [];
    let time = existsSync(join(dir, UPTIME_FILE)) ? Number(readFileSync(join(dir, UPTIME_FILE), "utf8")) || 0 : 0;
    for (const name of withFile("read", dir, () => readdirSync(dir))) {
      if (ABANDONED_DRAFT.test(name)) rmSync(join(dir, name), { force: true });
      if (!name.endsWith(JOURNAL)) continue;
      const id = name.slice(0, -JOURNAL.length);
      try {
        const commits = this.#readJournal(id);
        restored.push({ id, summary: summaryOf(this.#restore(id, commits), 0), createdAt: commits[0].at });
        time = Math.max(time, commits.at(-1)?.timing?.now ?? 0);
      } catch (error) {
        cannotGoOn(id, error);
      }
    }
    restored.sort((left, right) => left.createdAt - right.createdAt);
    for (const { id, summary } of restored) this.index(id, summary);
    this.uptime.now = time;
  }

  override async tick(): Promise<void> {
    const isTimed = [...this.unfinished.values()].some(({ hasRunningClock }) => hasRunningClock);
    if (isTimed) this.#onDisk(() => writeWhole(join(this.dir, UPTIME_FILE), `${this.now()}\n`, { force: true }));
    await super.tick();
  }

  locateRecord(id: string): { file: string; fetch: string } {
    return { file: this.#pathOf(id, ".jsonl"), fetch: "" };
  }

  override async close(): Promise<void> {
    if (this.#isClosed) return;
    for (const [id, { file, status }] of this.#records) this.#copying(id, () => appendTo(file, stoppedLine(status)));
    this.#isClosed = true;
    this.#spares.release();
    this.#release();
  }

  protected commitsOf(id: string): readonly Commit[] {
    return this.#onDisk(() => this.#readJournal(id).slice(0, this.summaries.get(id)?.version));
  }

  protected keep(id: string, commit: Commit, isOver: boolean): void {
    const { change, isClosed, version } = commit;
    const earlier = (): readonly Commit[] => {
      const commits = version === 1 ? [] : this.#readJournal(id).slice(0, version - 1);
      if (commits.length < version - 1) throw new InputError(`${this.#pathOf(id, JOURNAL)} has lost commits.`);
      return commits;
    };
    this.#onDisk(() => {
      const journal = this.#journals.get(id);
      this.#journals.delete(id);
      if (isClosed) return this.#remove(id, recordOf([...earlier(), commit]));
      journal?.append(lineOf(commit));
      const written = journal ?? this.#begin(id, [...earlier(), commit]);
      if (!isOver) this.#journals.set(id, written);
    });
    if (!change || isClosed) return;
    this.#copying(id, () => {
      const grown = change.keep === undefined ? this.#records.get(id)?.file : undefined;
      if (grown) appendTo(grown, change.lines.join(""));
      const file = grown ?? this.#writeRecord(id, recordOf([...earlier(), commit]));
      if (isOver) this.#records.delete(id);
      else this.#records.set(id, { file, status: change.status });
    });
  }

  #begin(id: string, commits: readonly Commit[]): GrowingFile {
    const content = Buffer.from(commits.map(lineOf).join(""));
    return new GrowingFile(this.#pathOf(id, JOURNAL), content, { force: true, durable: true });
  }

  #remove(id: string, record: string): void {
    const journal = this.#pathOf(id, JOURNAL);
    writeWhole(this.#pathOf(id, ".jsonl"), record, { force: true, durable: true });
    withFile("write", journal, () => rmSync(journal));
    this.#records.delete(id);
  }

  /** Gives a match's head, and mends its record if the last server was killed between the two files. */
  #restore(id: string, commits: readonly Commit[]): Head {
    const head = commits.reduce<Head | undefined>(headAfter, undefined);
    if (!head) throw new InputError(`${this.#pathOf(id, JOURNAL)} is empty.`);
    const [file, record] = [this.#pathOf(id, ".jsonl"), recordOf(commits)];
    this.#copying(id, () => {
      const text = existsSync(file) ? readFileSync(file, "utf8") : "";
      const isWhole = text.startsWith(record) && /^(\{"end":"stopped".*\n)?$/.test(text.slice(record.length));
      if (!isWhole) this.#writeRecord(id, record);
    });
    return head;
  }

  #readJournal(id: string): Commit[] {
    const file = this.#pathOf(id, JOURNAL);
    // What follows the last newline was never acknowledged.
    const lines = withFile("read", file, () => readFileSync(file, "utf8"))
      .split("\n")
      .slice(0, -1);
    return lines.map((line, index) => {
      try {
        return JSON.parse(line);
      } catch {
        throw new InputError(`${file}, line ${index + 1}: the line is damaged.`);
      }
    });
  }

  #writeRecord(id: string, text: string): GrowingFile {
    const record = new GrowingFile(this.#pathOf(id, ".jsonl"), Buffer.from(text), { force: true });
    record.close();
    return record;
  }

  /** The commit is safe without its copy in the record, so failing to write that fails no request. */
  #copying(id: string, work: () => void): void {
    try {
      this.#spares.lend(work);
    } catch (error) {
      this.#records.delete(id);
      this.warn(error);
    }
  }

  #onDisk<T>(work: () => T): T {
    try {
      if (this.#isClosed) throw new InputError("The server has let go of its folder.");
      return this.#spares.lend(work);
    } catch (error) {
      throw storageFailed(error);
    }
  }

  #pathOf(id: string, suffix: string): string {
    return join(this.dir, id + suffix);
  }
}

function lineOf(commit: Commit): string {
  return `${JSON.stringify(commit)}\n`;
}

function appendTo(file: GrowingFile, text: string): void {
  try {
    file.append(text);
  } finally {
    file.close();
  }
}
