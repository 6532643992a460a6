import { isPlain, messageOf, shortened } from "@turnlog/base";
import type { Leaving, Match, RuleError } from "@turnlog/engine";
import { hasLeft } from "@turnlog/engine/internal";
import type { Ending } from "@turnlog/record";

const MAX_QUOTE_LENGTH = 200;
const MAX_REASON_LENGTH = 4000;
const MAX_COMMAND_LENGTH = 65_536;

/** The closing line for a match in which a rule threw: `recorder.close(errorEnding(error))`. */
export function errorEnding({ cause, player, command }: RuleError): Ending {
  // `verify` expects the command to throw again, and one whose step was only too much for a record does not.
  const wasUnrecordable = cause instanceof Error && cause.name === "UnrecordableError";
  return { end: "error", reason: messageOf(cause), player, command: wasUnrecordable ? undefined : command };
}

/**
 * The ending of a match that cannot go on without a seat that is leaving: one of two sides, in a game with no `resign`,
 * or the last that was left. `command` is what its bot sent, if that was refused.
 */
export function forfeitOf(
  match: Pick<Match, "game" | "teams" | "departures" | "refusal">,
  { player, cause, reason }: Leaving,
  command?: unknown,
): Ending | undefined {
  const staying = (team: readonly number[]): number[] =>
    team.filter((seat) => seat !== player && !hasLeft(match, seat));
  const { game, teams } = match;
  const isResigned = game.resign !== undefined && !match.refusal(player, game.resign);
  if (isResigned || (staying(teams.flat()).length > 0 && (game.resign || teams.length !== 2))) return undefined;
  const winners = teams.filter((team) => !team.includes(player)).flatMap(staying);
  const ending = { end: "forfeit", outcome: { winners }, reason, player, cause } as const;
  return isPlain(command) && JSON.stringify(command).length <= MAX_COMMAND_LENGTH ? { ...ending, command } : ending;
}

/** The leaving of a seat whose bot failed for this reason. */
export function botFailure(player: number, reason: string): Leaving {
  return { player, cause: isTimeout(reason) ? "timeout" : "fault", reason: shortened(reason, MAX_REASON_LENGTH) };
}

/** What a bot sent, fit for a sentence. */
export function quoted(sent: unknown): string {
  if (isPlain(sent)) return shortened(JSON.stringify(sent), MAX_QUOTE_LENGTH);
  return sent === undefined ? "nothing" : "a value that is not plain JSON";
}

/** Whether a bot that failed for this reason took too long, to start or over a turn. */
function isTimeout(reason: string): boolean {
  return /^It did not answer (?:"start" )?within /.test(reason);
}

export function lateReason(deadlineMs: number): string {
  return `It did not answer within ${deadlineMs.toLocaleString("en-US")} ms.`;
}
