import type { Leaving, Match } from "@turnlog/engine";
import type { Ending } from "@turnlog/record";

/** What an arena keeps of a match. */
export interface MatchResult {
  /** Its place in the schedule, from 0. */
  readonly index: number;
  readonly end: Ending["end"];
  readonly steps: number;
  readonly winners: readonly number[];
  readonly scores?: readonly number[];
  /** What `evaluate` says of a finished match, for each seat. It is `null` if that is not a number from 0 to 1. */
  readonly values?: readonly number[] | null;
  /** The seats that left, and why. */
  readonly left: readonly Leaving[];
  /** Of the last state. */
  readonly hash: string;
}

/** How a match ended. */
export type Ended = Pick<MatchResult, "end" | "winners" | "left">;

/** What a match was for one seat, as the report counts it. */
export type Fate = "wins" | "draws" | "losses" | "faults" | "unfinished";

export function fateOf(result: Ended, seat: number, players: number): Fate {
  if (result.left.some(({ player }) => player === seat)) return "faults";
  if (result.end === "stopped" || result.end === "error") return "unfinished";
  if (isDraw(result, players)) return "draws";
  return result.winners.includes(seat) ? "wins" : "losses";
}

/** Nobody won, or everybody did. A solo game is only won or lost. */
export function isDraw({ end, winners }: Ended, players: number): boolean {
  return end === "finished" && players > 1 && (winners.length === 0 || winners.length === players);
}

/** Every seat that left a match or a record, that of a forfeit included. */
export function leaversOf({ departures }: Pick<Match, "departures">, ending: Ending | undefined): Leaving[] {
  const { end, player, cause = "fault", reason } = ending ?? {};
  const forfeit = end === "forfeit" && player !== undefined ? [{ player, cause, reason }] : [];
  return [...departures.map(({ player, cause, reason }) => ({ player, cause, reason })), ...forfeit];
}
