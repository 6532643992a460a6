import type { Ending } from "@turnlog/record";

/** What an arena keeps of a match. */
export interface Result {
  /** Its place in the schedule, from 0. */
  readonly index: number;
  readonly end: Ending["end"];
  readonly steps: number;
  readonly winners: readonly number[];
  readonly scores?: readonly number[];
  /** What `evaluate` says of a finished match, for each seat. It is `null` if that is not a number from 0 to 1. */
  readonly values?: readonly number[] | null;
  /** The seat that forfeited, and why. */
  readonly player?: number;
  readonly reason?: string;
  /** Of the last state. */
  readonly hash: string;
}

/** How a match ended. */
export type Ended = Pick<Result, "end" | "winners" | "player">;

/** What a match was for one seat, as the report counts it. */
export type Fate = "wins" | "draws" | "losses" | "faults" | "unfinished";

export function fateOf(result: Ended, seat: number, players: number): Fate {
  if (result.end === "stopped" || result.end === "error") return "unfinished";
  if (result.end === "forfeit" && result.player === seat) return "faults";
  if (isDraw(result, players)) return "draws";
  return result.winners.includes(seat) ? "wins" : "losses";
}

/** Nobody won, or everybody did. A solo game is only won or lost. */
export function isDraw({ end, winners }: Ended, players: number): boolean {
  return end === "finished" && players > 1 && (winners.length === 0 || winners.length === players);
}
