import type { Leaving, Match, Outcome, PlayResult, Tagged } from "@turnlog/engine";
import { guardMatch } from "@turnlog/engine/internal";
import type { Ending } from "@turnlog/record";
import type { Receipt, Receipts } from "./receipts.ts";
import type { Tokens } from "./tokens.ts";
import type { Undos } from "./undos.ts";

/** What is fixed when a match is opened. */
export interface MatchSettings {
  readonly game: string;
  readonly tokenHashes: Tokens;
  /** For each seat a bot's spec, or `null` for a person. */
  readonly bots?: readonly (string | null)[];
  /** How long a person may take over a step. */
  readonly turnMs?: number;
  /** JSON that an extension keeps with the match. */
  readonly data?: unknown;
}

/** What changes as a match goes on. */
export interface Progress {
  match: Match;
  undos: Undos;
  readonly receipts: Receipts;
  forfeit: Ending | undefined;
}

/** A command, with what is to be kept along with its step. */
export interface Move {
  readonly player: number;
  readonly command: Tagged;
  readonly note?: unknown;
  readonly receipt?: Receipt;
  /** Runs once the step is decided and before it is kept. If it throws, there is no step. */
  readonly beforeKeeping?: ((match: Match) => void) | undefined;
}

export function playOn(match: Match, { player, command, note, beforeKeeping }: Move): PlayResult {
  const unguard = beforeKeeping && guardMatch(match, { step: () => beforeKeeping(match) });
  try {
    return match.play(player, command, { note });
  } finally {
    unguard?.();
  }
}

/** A match that the server holds. Change it only through the registry, which tells those who wait. */
export abstract class OpenMatch {
  constructor(
    readonly id: string,
    readonly settings: MatchSettings,
    /** When it was last changed, as `Date.now` counts. */
    public changedAt: number,
  ) {}

  get match(): Match {
    return this.load().match;
  }

  /** Grows with every step and every undo, and with a forfeit. */
  get revision(): number {
    const { match, undos, forfeit } = this.load();
    return undos.revisionAt(match.stepCount) + (forfeit ? 1 : 0);
  }

  /** The closing line of a match that a seat has forfeited. */
  get forfeit(): Ending | undefined {
    return this.load().forfeit;
  }

  /** By the rules, or by a forfeit. */
  get outcome(): Outcome | undefined {
    return this.forfeit?.outcome ?? this.match.outcome;
  }

  /** The last step that was there at a revision and still stands. */
  lastStepStandingSince(revision: number): number {
    const { match, undos } = this.load();
    return undos.stepsBy(revision, match.stepCount);
  }

  /** Reads the match from where it is kept, unless it is in memory. */
  abstract load(): Progress;
  /** The step and its receipt are kept together or not at all. */
  abstract play(move: Move): PlayResult;
  /** Keeps the receipt of a play that was refused. */
  abstract keepRefusal(receipt: Receipt): void;
  /** Takes back the last step. There must be one. */
  abstract undo(): void;
  /** As a match's `leave`. */
  abstract leave(leaving: Leaving): void;
  abstract endByForfeit(ending: Ending): void;
  /** Ends the match for good. */
  abstract close(): void;
  /** Lets go of the match because the server is stopping. */
  abstract suspend(): void;
}

/** Where a server keeps its matches. */
export interface MatchStore {
  /** Those that were open when the last server stopped. None has been read yet. */
  restore(): OpenMatch[];
  add(id: string, settings: MatchSettings, match: Match): OpenMatch;
  release(): void;
}
