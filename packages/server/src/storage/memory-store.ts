import { type Commit, type Head, headAfter } from "../matches/commit.ts";
import { type Filter, LEASE_MS, type Store, Uptime, wakeTimeOf } from "./store.ts";

/** A store that one server has to itself. It finds matches by their heads, which it keeps in memory. */
export abstract class LocalStore implements Store {
  readonly isHealthy = true;
  protected readonly uptime = new Uptime();
  protected readonly heads = new Map<string, Head>();
  readonly #wakeTimes = new Map<string, number>();
  readonly #unfinished = new Map<string, string | undefined>();

  abstract recordOf(id: string): { file: string; fetch: string };
  /** All the commits of an open match. */
  protected abstract commitsOf(id: string): readonly Commit[];
  protected abstract keep(id: string, commit: Commit): void;

  async open(): Promise<void> {}

  async read(id: string, afterVersion: number): Promise<readonly Commit[] | undefined> {
    const head = this.heads.get(id);
    return head && (head.version === afterVersion ? [] : this.commitsOf(id).slice(afterVersion));
  }

  async append(id: string, commit: Commit, before: Head | undefined): Promise<boolean> {
    if (this.heads.get(id)?.version !== before?.version) return false;
    this.keep(id, commit);
    const head = commit.isClosed ? undefined : headAfter(before, commit);
    this.index(id, head, head && wakeTimeOf(head, this.now()));
    return true;
  }

  async find({ tokenHashes, idleSince, otherGamesThan }: Filter): Promise<string[]> {
    const hashes = tokenHashes && new Set(tokenHashes);
    const fits = ({ settings, changedAt, clocks }: Head): boolean =>
      (!hashes || Object.keys(settings.tokens).some((hash) => hashes.has(hash))) &&
      (idleSince === undefined || (changedAt <= idleSince && !clocks?.since.some((began) => began !== null))) &&
      !otherGamesThan?.includes(settings.game);
    return [...this.heads].flatMap(([id, head]) => (fits(head) ? id : []));
  }

  async countUnfinished(owner: string | undefined): Promise<{ all: number; owned: number }> {
    const owned = owner === undefined ? [] : [...this.#unfinished.values()].filter((other) => other === owner);
    return { all: this.#unfinished.size, owned: owned.length };
  }

  async claimDue(): Promise<string[]> {
    const now = this.now();
    const due = [...this.#wakeTimes].flatMap(([id, time]) => (time <= now ? id : []));
    for (const id of due) this.#wakeTimes.set(id, now + LEASE_MS);
    return due;
  }

  now(): number {
    return this.uptime.now;
  }

  async tick(): Promise<void> {
    this.uptime.now = this.now();
  }

  async setConnected(): Promise<void> {}

  async connectedElsewhere(): Promise<number[]> {
    return [];
  }

  async close(): Promise<void> {}

  /** Without a head, the match is no longer open. */
  protected index(id: string, head: Head | undefined, wakeTime: number | undefined): void {
    if (head) this.heads.set(id, head);
    else this.heads.delete(id);
    if (head && !head.status.ending) this.#unfinished.set(id, head.settings.owner);
    else this.#unfinished.delete(id);
    if (wakeTime === undefined) this.#wakeTimes.delete(id);
    else this.#wakeTimes.set(id, wakeTime);
  }
}

/** Matches that last as long as their server. */
export class MemoryStore extends LocalStore {
  readonly #commits = new Map<string, Commit[]>();

  recordOf(id: string): { file: string; fetch: string } {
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
