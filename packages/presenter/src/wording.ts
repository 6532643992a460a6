import {
  describeOutcome,
  type Game,
  hasSecrets,
  type Narration,
  seatLabel,
  seatStyle,
  type Teams,
  type Viewer,
} from "@turnlog/engine";
import { describeLeaving } from "@turnlog/engine/internal";
import type { Ending } from "@turnlog/record";

/** A match's game, if it is at hand, and who sits at it. */
export interface SeatedGame {
  readonly game: Game | undefined;
  readonly names: readonly string[];
  /** The sides, where they are known. */
  readonly teams?: Teams | undefined;
}

/** What heads a step in a log. Where its events tell what the seat did, that its command is hidden is no news. */
export function commandHeading({
  command,
  events,
}: Pick<Narration, "command"> & { readonly events: readonly unknown[] }): string {
  return command ?? (events.length > 0 ? "" : "(hidden)");
}

export function viewerName(game: Game | undefined, viewer: Viewer): string {
  return typeof viewer === "number" ? seatStyle(game, viewer).name : viewer;
}

/** How a match ended. Why it failed may quote a command or a secret, so only those who see all are told. */
export function describeEnding({ game, names, teams }: SeatedGame, ending: Ending, viewer: Viewer): string {
  const { end, outcome, reason } = ending;
  const why = reason !== undefined && (viewer === "all" || (game && !hasSecrets(game))) ? ` ${reason}` : "";
  const result = outcome ? describeOutcome(game, names, outcome, teams) : "";
  switch (end) {
    case "finished":
      return result || "The match is over.";
    case "stopped":
      return "The match was stopped unfinished.";
    case "forfeit":
      return `${describeForfeit({ game, names }, ending)} ${result}${why}`;
    case "error":
      return `The rules failed.${why}`;
  }
}

export function describeForfeit({ game, names }: SeatedGame, { player, cause }: Ending): string {
  if (player !== undefined && cause) return describeLeaving(game, names, { player, cause });
  return `${player === undefined ? "A seat" : seatLabel(game, names, player)} forfeits.`;
}
