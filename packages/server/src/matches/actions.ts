import type { Refusal, Tagged } from "@turnlog/engine";
import type { OpenMatch } from "./open-match.ts";

/** What the clocks and the bots do to matches, unasked. */
export interface MatchActions {
  /** Does a job and tells of what it changed. If it throws, that is logged and the result is `undefined`. */
  act<T>(job: string, work: () => T): T | undefined;
  /** Gives the refusal, if there is one. */
  play(open: OpenMatch, move: { player: number; command: Tagged; note?: unknown }): Refusal | undefined;
  /** Ends a match that is not over. `reason` is for the record, and no seat is told it. */
  forfeit(open: OpenMatch, player: number, reason: string, command?: unknown): void;
}
