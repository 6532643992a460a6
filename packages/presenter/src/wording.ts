import { capitalised, messageOf, nameInWords } from "@turnlog/base";
import { ServerError } from "@turnlog/client";
import { ERROR_CODES } from "@turnlog/client/internal";
import {
  describeOutcome,
  type Game,
  hasSecrets,
  type Leaving,
  type Narration,
  type Scene,
  type SetupError,
  seatStyle,
  type Teams,
  type Viewer,
  worthOf,
} from "@turnlog/engine";
import { describeLeaving } from "@turnlog/engine/internal";
import type { Ending } from "@turnlog/record";

/** A match's game, if it is at hand, and who sits at it. */
export interface SeatedGame {
  readonly game: Game | undefined;
  readonly names: readonly string[];
  readonly teams: Teams;
}

/** How a match ended. */
export interface ShownResult {
  readonly text: string;
  readonly winners: readonly number[];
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

/** How a match ended. What a bot or a rule threw may quote a secret, so only a viewer who may know it is told. */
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
      return `${describeLeaving(game, names, ending)}${why} ${result}`;
    case "error":
      return `The rules failed.${viewer === "all" ? why : ""}`;
  }
}

export function resultOf(
  seated: SeatedGame & { readonly departures?: readonly Leaving[] },
  ending: Ending,
  viewer: Viewer,
): ShownResult {
  const { outcome } = ending;
  const hasWon = (seat: number): boolean => !!outcome && worthOf(seated, outcome, seat).result === "win";
  return { text: describeEnding(seated, ending, viewer), winners: [...seated.names.keys()].filter(hasWon) };
}

/** The last scene of a match. The rules do not know of a forfeit, so their status would still say whose turn it is. */
export function lastScene(scene: Scene | undefined, ending: Ending | undefined): Scene | undefined {
  return scene && ending?.end === "forfeit" ? { ...scene, status: undefined } : scene;
}

/** A field of a setup, with the items of a list counted from 1: `titans[0].maxHp` is "Titans 1: max hp". */
export function describeField(path: readonly PropertyKey[]): string {
  const parts = path.map((key) => (typeof key === "number" ? ` ${key + 1}` : `: ${nameInWords(String(key))}`));
  return capitalised(parts.join("").replace(/^:? /, "")) || "Setup";
}

export function describeSetupError({ path, reason }: SetupError): string {
  return `${describeField(path)}: ${reason.replace(/(?<![.?])$/, ".")}`;
}

/** Why a call to a server failed, and what a player can do about it. */
export function describeError(error: unknown): string {
  if (!(error instanceof ServerError)) return messageOf(error);
  if (error.code === ERROR_CODES.unknownMatch) {
    return "This server has no such match. It may have been closed, or the link may be cut short. Ask for it again.";
  }
  return error.code === undefined
    ? "The connection to the server was lost, so that may not have worked. If this goes on, reload the page."
    : error.message;
}

/** As `describeError`, for the first call that is made with a link's token. */
export function describeLinkError(error: unknown): string {
  return error instanceof ServerError && error.code === ERROR_CODES.forbidden
    ? "This link does not let you into the match. It may be cut short, or its seat may have gone to someone else. Ask for a new one."
    : describeError(error);
}
