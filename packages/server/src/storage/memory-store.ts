import { MAX_FINISHED } from "../limits.ts";
import type { Commit } from "../matches/commit.ts";
import { type Head, headAfter } from "../matches/match-log.ts";
import { type Filter, LEASE_MS, type Store, type Summary, summaryOf, Uptime } from "./store.ts";

/** A store that one server has to itself. It keeps a summary of each open match in memory. */
export abstract class LocalStore implements Store {
  readonly isHealthy = true;
  protected readonly uptime = new Uptime();
  protected readonly summaries = new Map<string, Summary>();
  protected readonly unfinished = new Map<string, Summary>();
  /** In the order in which they ended. */
  readonly #finished = new Map<string, Summary>();
  #onChange: (id: string) => void = () => {};

  protected abstract readonly maxFinished: number;
  abstract locateRecord(id: string): { file: string; fetch: string };
  /** All the commits of an open match. */
  protected abstract commitsOf(id: string): readonly Commit[];
  protected abstract keep(id: string, commit: Commit, isOver: boolean): void;

  async open(onChange: (id: string) => void): Promise<void> {
    this.#onChange = onChange;
  }

  async read(id: string, afterVersion: number): Promise<readonly Commit[] | undefined> {
    const summary = this.summaries.get(id);
    return summary && (summary.version === afterVersion ? [] : this.commitsOf(id).slice(afterVersion));
  }

  async append(id: string, commit: Commit, before: Head | undefined): Promise<boolean> {
    if (this.summaries.get(id)?.version !== before?.version) return false;
    const summary = summaryOf(headAfter(before, commit), this.now() + LEASE_MS);
    this.keep(id, commit, summary.isOver);
    this.index(id, commit.isClosed ? undefined : summary);
    return true;
  }

  async find({ tokenHashes, idleSince, otherGamesThan }: Filter): Promise<string[]> {
    const hashes = tokenHashes && new Set(tokenHashes);
    const fits = (summary: Summary): boolean =>
      (!hashes || summary.tokenHashes.some((hash) => hashes.has(hash))) &&
      (idleSince === undefined || (summary.changedAt <= idleSince && !summary.hasRunningClock)) &&
      !otherGamesThan?.includes(summary.game);
    return [...this.summaries].flatMap(([id, summary]) => (fits(summary) ? id : []));
  }

  async countUnfinished(owner: string | undefined): Promise<{ all: number; owned: number }> {
    const owned = owner === undefined ? [] : [...this.unfinished.values()].filter((other) => other.owner === owner);
    return { all: this.unfinished.size, owned: owned.length };
  }

  async claimDue(): Promise<string[]> {
    const now = this.now();
    const due = [...this.unfinished].filter(([, { wakeAt }]) => wakeAt !== undefined && wakeAt <= now);
    for (const [, summary] of due) summary.wakeAt = now + LEASE_MS;
    return due.map(([id]) => id);
  }

  now(): number {
    return this.uptime.now;
  }

  async tick(): Promise<void> {
    this.uptime.now = this.now();
    for (const [id, { version }] of this.#finished) {
      if (this.#finished.size <= this.maxFinished) break;
      this.keep(id, { version: version + 1, at: Date.now(), isClosed: true }, true);
      this.index(id, undefined);
      this.#onChange(id);
    }
  }

  async setConnected(): Promise<void> {}

  async connectedElsewhere(): Promise<number[]> {
    return [];
  }

  async close(): Promise<void> {}

  /** Without a summary, the match is no longer open. */
  protected index(id: string, summary: Summary | undefined): void {
    for (const part of [this.unfinished, this.#finished]) part.delete(id);
    if (!summary) return void this.summaries.delete(id);
    this.summaries.set(id, summary);
    (summary.isOver ? this.#finished : this.unfinished).set(id, summary);
  }
}

/** Matches that last as long as their server. */
export class MemoryStore extends LocalStore {
  protected readonly maxFinished = MAX_FINISHED.inMemory;
  readonly #commits = new Map<string, Commit[]>();

  locateRecord(id: string): { file: string; fetch: string } {
    return { file: `${id}.jsonl`, fetch: `save what the method "record" gives as ${id}.jsonl, and run ` };
  }

  protected commitsOf(id: string): readonly Commit[] {
    return this.#commits.get(id) ?? [];
  }

  protected keep(id: string, commit: Commit): void {
    const commits = this.#commits.get(id) ?? [];
    commits.push(commit);
    if (commit.isClosed) this.#commits.delete(id);
    else this.#commits.set(id, commits);
  }
}
