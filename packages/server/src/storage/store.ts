import { nextTimeout } from "../matches/clocks.ts";
import type { Commit } from "../matches/commit.ts";
import type { Head } from "../matches/match-log.ts";

/** How long a server has to move a bot or end a turn, before another may take that up. */
export const LEASE_MS = 5000;
/** With no tick for longer than this, no server was able to take a move, and the store's time stands. */
export const MAX_TICK_MS = 2500;

/** Which open matches to find. With nothing set, all. */
export interface Filter {
  /** Those that have one of these tokens. */
  readonly tokenHashes?: readonly string[];
  /** Those with no running clock that have not changed since then, as `Date.now` counts. */
  readonly idleSince?: number;
  readonly otherGamesThan?: readonly string[];
}

/** Where matches are kept, as lists of commits. What fails rejects with the error `storageFailed`. */
export interface Store {
  readonly isHealthy: boolean;
  /** `onChange` is told of each match that another server changes, and with no id that any may have changed. */
  open(onChange: (id?: string) => void): Promise<void>;
  /**
   * The commits of an open match after a version, or `undefined` if there is no such match. After a version above 0, a
   * store that servers share also gives those of a closed match, for a server whose followers have yet to hear them.
   */
  read(id: string, afterVersion: number): Promise<readonly Commit[] | undefined>;
  /** Keeps a commit that follows `head`, whole or not at all. Gives `false` if another has followed it first. */
  append(id: string, commit: Commit, head: Head | undefined): Promise<boolean>;
  /** The ids, the oldest first. */
  find(filter: Filter): Promise<string[]>;
  countUnfinished(owner: string | undefined): Promise<{ all: number; owned: number }>;
  /** The matches whose bot or clock is overdue. No other server is given them for a lease. */
  claimDue(): Promise<string[]>;
  /** The time of the clocks, in milliseconds. It goes on only while a server runs and can reach the store. */
  now(): number;
  /** Notes that this server runs. Call it about once a second. */
  tick(): Promise<void>;
  /** Tells the other servers which seats have a subscriber on this one. If that fails, it tries again by itself. */
  setConnected(id: string, seats: readonly number[]): Promise<void>;
  connectedElsewhere(id: string): Promise<number[]>;
  /** For the log: a match's record file, and what has to be done first to have it. */
  locateRecord(id: string): { file: string; fetch: string };
  close(): Promise<void>;
}

/** What a store finds a match by. */
export interface Summary {
  readonly version: number;
  readonly game: string;
  readonly tokenHashes: readonly string[];
  readonly owner: string | undefined;
  readonly isOver: boolean;
  readonly hasRunningClock: boolean;
  readonly changedAt: number;
  /** The store's time by which some server must look at it, if there is one. */
  wakeAt: number | undefined;
}

/** A bot that is due may be taken up by any server from `botDueAt` on. */
export function summaryOf(head: Head, botDueAt: number): Summary {
  const { version, settings, status, changedAt } = head;
  const timeoutAt = nextTimeout(head)?.at;
  return {
    version,
    game: settings.game,
    tokenHashes: Object.keys(settings.tokens),
    owner: settings.owner,
    isOver: status.ending !== undefined,
    hasRunningClock: timeoutAt !== undefined,
    changedAt,
    wakeAt: status.isBotDue ? Math.min(botDueAt, timeoutAt ?? botDueAt) : timeoutAt,
  };
}

/** A store's time between its ticks. */
export class Uptime {
  #atTick = 0;
  #tickedAt = performance.now();

  get now(): number {
    return Math.round(this.#atTick + Math.min(performance.now() - this.#tickedAt, MAX_TICK_MS));
  }

  set now(time: number) {
    this.#atTick = time;
    this.#tickedAt = performance.now();
  }
}
