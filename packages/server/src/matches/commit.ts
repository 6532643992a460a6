// A match is stored as a list of commits, which is only ever added to. All else is derived from that list.

import type { PatchOperation } from "@turnlog/base";
import type { Occupant, TimeLimit } from "@turnlog/client";
import type { Refusal, Teams } from "@turnlog/engine";
import type { Ending } from "@turnlog/record";
import type { Revision } from "@turnlog/table";

/** Who a caller is to a match. */
export type Role = "host" | "spectator" | number;

/** A seat that is kept for a friend. */
export interface Invitation {
  readonly seat: number;
  /** With the creator's key it gives the invitation's code. */
  readonly salt: string;
  /** The hashes of the codes that take the seat. */
  readonly codes: readonly string[];
  /** The hash of the key that took it. */
  readonly takenBy?: string;
  /** How often the seat has been offered again, and whether someone lost it by that. */
  readonly renewals?: number;
  readonly hasChangedHands?: boolean;
}

/** Who sits at a match that was made by `start`. */
export interface Seating {
  /** The hash of the creator's key. */
  readonly creator: string;
  readonly setup?: unknown;
  readonly occupants: readonly Occupant[];
  readonly invitations: readonly Invitation[];
  /** The id of the match that followed this one. */
  readonly rematch?: string;
  /** Whether its record or its replay, with every secret, has been given out. */
  readonly isRevealed?: boolean;
}

/** What the rules need to know of a match besides its record. */
export interface Terms {
  readonly game: string;
  /** For each seat a bot's spec, or `null` for a person. */
  readonly bots?: readonly (string | null)[];
  readonly timeLimit?: TimeLimit;
}

export interface Settings extends Terms {
  readonly names: readonly string[];
  /** By the hash of each token, what it allows. */
  readonly tokens: Readonly<Record<string, Role>>;
  /** The hash of the address that opened it, if that counts against a limit. */
  readonly owner?: string;
  readonly seating?: Seating;
}

/** How a match stands, as its rules last said. */
export interface Status {
  readonly step: number;
  readonly active: readonly number[];
  /** With a time limit: the people who have something to play. */
  readonly due?: readonly number[];
  readonly isBotDue?: boolean;
  readonly ending?: Ending;
  /** With an ending: the sides. */
  readonly teams?: Teams;
}

/** A change to a match's record. */
export interface Change {
  /** How many of the record's lines stay, if not all do. */
  readonly keep?: number;
  /** The lines that follow them. */
  readonly lines: readonly string[];
  /** What became of the state. Rules that have changed since could not work that out from the events. */
  readonly patch: readonly PatchOperation[];
  readonly revisions: readonly Revision[];
  /** The seat whose time begins anew, because it has played. */
  readonly acted?: number;
  readonly status: Status;
}

/** What a commit does to the clocks, besides its change. */
export interface Timing {
  /** The store's time. */
  readonly now: number;
  /** The people who have come, and the seats whose people are awaited again. */
  readonly arrived?: readonly number[];
  readonly awaited?: readonly number[];
  /** The time for which the server has just held up the match. It is nobody's. */
  readonly lostMs?: number;
}

/** The reply that a play with a `requestId` got. */
export interface Receipt {
  readonly player: number;
  readonly requestId: string | number;
  readonly revision: number;
  readonly step: number;
  readonly refusal?: Refusal;
}

/** All that changes at once. The first has the settings and a change. */
export interface Commit {
  /** Counts from 1. */
  readonly version: number;
  /** As `Date.now` counts. */
  readonly at: number;
  readonly settings?: Settings;
  readonly change?: Change;
  /** Every commit of a match with a time limit has this. */
  readonly timing?: Timing;
  readonly receipts?: readonly Receipt[];
  readonly isClosed?: boolean;
}

/** Makes a change to a record's lines, in place. */
export function editLines(lines: string[], change: Pick<Change, "keep" | "lines">): void {
  lines.length = change.keep ?? lines.length;
  for (const line of change.lines) lines.push(line);
}

/** The text of the record that some commits make. */
export function recordOf(commits: readonly Commit[]): string {
  const lines: string[] = [];
  for (const { change } of commits) if (change) editLines(lines, change);
  return lines.join("");
}

/** The closing line of a record that is put aside while its match may go on. */
export function stoppedLine({ step, ending }: Status): string {
  return ending ? "" : `${JSON.stringify({ end: "stopped", steps: step })}\n`;
}
