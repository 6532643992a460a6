import { type Leaving, type Match, type Teams, worthOf } from "@turnlog/engine";
import type { Ending } from "@turnlog/record";

/** What an arena keeps of a match. */
export interface MatchResult {
  /** Its place in the schedule, from 0. */
  readonly index: number;
  readonly end: Ending["end"];
  readonly steps: number;
  readonly winners: readonly number[];
  readonly scores?: readonly number[];
  /** The seats that left, and why. */
  readonly left: readonly Leaving[];
  /** Of the last state. */
  readonly hash: string;
}

/** How a match ended. */
export type Ended = Pick<MatchResult, "end" | "winners" | "left">;

/** What a match was for one seat or side, as the reports count it. */
export type Fate = "wins" | "draws" | "losses" | "faults" | "unfinished";

const FATES = { win: "wins", draw: "draws", loss: "losses" } as const;

/** What a match was for whoever played these seats, which are on one side. To resign is an honest loss. */
export function fateOf(ended: Ended, teams: Teams, seats: readonly number[]): Fate {
  const { end, left } = ended;
  if (left.some(({ player, cause }) => seats.includes(player) && cause !== "resigned")) return "faults";
  const stayed = seats.find((seat) => !left.some(({ player }) => player === seat));
  if (stayed === undefined) return "losses";
  if (end === "stopped" || end === "error") return "unfinished";
  return FATES[worthOf({ teams }, ended, stayed).result];
}

export function isDraw(ended: Ended, teams: Teams): boolean {
  return ended.end === "finished" && worthOf({ teams }, ended, 0).result === "draw";
}

/** Every seat that left a match or a record, that of a forfeit included. */
export function leaversOf({ departures }: Pick<Match, "departures">, ending: Ending | undefined): Leaving[] {
  const { end, player, cause = "fault", reason } = ending ?? {};
  const forfeit = end === "forfeit" && player !== undefined ? [{ player, cause, reason }] : [];
  return [...departures.map(({ player, cause, reason }) => ({ player, cause, reason })), ...forfeit];
}
