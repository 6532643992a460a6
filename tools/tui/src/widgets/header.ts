import type { Game, Viewer } from "turnlog";
import type { Ending } from "turnlog/record";
import { describeOutcome, hasSecrets, seatLabel, seatStyle } from "#engine";
import { BOLD, DIM, gap, type Row, run, spread } from "../text/row.ts";

/** A match's game, if it is at hand, and who sits at it. */
export interface Cast {
  readonly game: Game | undefined;
  readonly names: readonly string[];
}

/** The top row: the game and its players on the left, and where the match stands on the right. */
export function drawHeader(title: string, { game, names }: Cast, place: Row, width: number): Row {
  const seats = names.flatMap((_, seat) => [
    run(seat === 0 ? "  " : " · ", DIM),
    run(seatLabel(game, names, seat), { color: seatStyle(game, seat).color }),
  ]);
  return spread([run(` ${title} `, { ...BOLD, inverse: true }), ...seats], [gap(1), ...place], width);
}

export function viewerName(game: Game | undefined, viewer: Viewer): string {
  return typeof viewer === "number" ? seatStyle(game, viewer).name : viewer;
}

/** How a match ended. Why it failed may quote a command or a secret, so only those who see all are told. */
export function describeEnding(
  { game, names }: Cast,
  { end, outcome, reason, player }: Ending,
  viewer: Viewer,
): string {
  const why = reason !== undefined && (viewer === "all" || (game && !hasSecrets(game))) ? ` ${reason}` : "";
  const result = outcome ? describeOutcome(game, names, outcome) : "";
  switch (end) {
    case "finished":
      return result || "The match is over.";
    case "stopped":
      return "The match was stopped unfinished.";
    case "forfeit":
      return `${player === undefined ? "A seat" : seatLabel(game, names, player)} forfeits. ${result}${why}`;
    case "error":
      return `The rules failed.${why}`;
  }
}

/** Says whose view is shown, unless it is the full one. */
export function drawViewer(game: Game | undefined, viewer: Viewer): Row {
  return viewer === "all" ? [] : [run(`as ${viewerName(game, viewer)}  `, { color: "yellow" })];
}
