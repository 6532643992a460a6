import type { Leaving, Match, Refusal, Tagged } from "@turnlog/engine";
import { hasLeft } from "@turnlog/engine/internal";
import type { Ending } from "@turnlog/record";
import { forfeitOf } from "./endings.ts";

/** Makes the changes to a match that bots and tables decide on. A server's keeper also stores each of them. */
export interface MatchKeeper {
  /** It may be another object after a change, as when it was read again from its record. */
  readonly match: Match;
  /** Gives the refusal, if there is one. */
  play(player: number, command: Tagged, note?: unknown): Refusal | undefined;
  /** As a match's `leave`. */
  leave(leaving: Leaving): void;
  /** Wraps each stretch of work that runs the rules, for a keeper that watches for one that hangs. */
  run<T>(job: "ask" | "move" | "leave", work: () => T): T;
}

/** The keeper of a match that is only in memory. */
export class PlainKeeper implements MatchKeeper {
  constructor(public match: Match) {}

  play(player: number, command: Tagged, note?: unknown): Refusal | undefined {
    const result = this.match.play(player, command, { note });
    return result.ok ? undefined : result.refusal;
  }

  leave(leaving: Leaving): void {
    this.match.leave(leaving);
  }

  run<T>(_job: string, work: () => T): T {
    return work();
  }
}

/** Has a seat leave. Gives the forfeit if that ends the match, which the caller must then keep. */
export function leave(keeper: MatchKeeper, leaving: Leaving, command?: unknown): Ending | undefined {
  if (keeper.match.outcome || hasLeft(keeper.match, leaving.player)) return undefined;
  const forfeit = forfeitOf(keeper.match, leaving, command);
  if (!forfeit) keeper.leave(leaving);
  return forfeit;
}
