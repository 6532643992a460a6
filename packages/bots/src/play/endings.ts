import { isPlain, messageOf, shortened } from "@turnlog/base";
import type { RuleError } from "@turnlog/engine";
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

/** The seat loses, and the others share the win. */
export function forfeitEnding(players: number, player: number, reason: string, command?: unknown): Ending {
  const winners = Array.from({ length: players }, (_, seat) => seat).filter((seat) => seat !== player);
  const ending = {
    end: "forfeit",
    outcome: { winners },
    reason: shortened(reason, MAX_REASON_LENGTH),
    player,
  } as const;
  return isPlain(command) && JSON.stringify(command).length <= MAX_COMMAND_LENGTH ? { ...ending, command } : ending;
}

/** What a bot sent, fit for a sentence. */
export function quoted(sent: unknown): string {
  if (isPlain(sent)) return shortened(JSON.stringify(sent), MAX_QUOTE_LENGTH);
  return sent === undefined ? "nothing" : "a value that is not plain JSON";
}

/** Whether a forfeit with this reason was for taking too long, to start or over a turn. */
export function isTimeout(reason: string): boolean {
  return /^It did not answer (?:"start" )?within /.test(reason);
}

export function lateReason(deadlineMs: number): string {
  return `It did not answer within ${deadlineMs.toLocaleString("en-US")} ms.`;
}
