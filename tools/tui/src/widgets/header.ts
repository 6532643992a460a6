import { type Game, seatLabel, seatStyle, type Viewer } from "@turnlog/engine";
import { type SeatedGame, viewerName } from "@turnlog/presenter";
import { BOLD, DIM, gap, type Row, run, spread } from "../text/row.ts";

/** The top row: the game and its players on the left, and where the match stands on the right. */
export function drawHeader(title: string, { game, names }: SeatedGame, place: Row, width: number): Row {
  const seats = names.flatMap((_, seat) => [
    run(seat === 0 ? "  " : " · ", DIM),
    run(seatLabel(game, names, seat), { color: seatStyle(game, seat).color }),
  ]);
  return spread([run(` ${title} `, { ...BOLD, inverse: true }), ...seats], [gap(1), ...place], width);
}

/** Says whose view is shown, unless it is the full one. */
export function drawViewer(game: Game | undefined, viewer: Viewer): Row {
  return viewer === "all" ? [] : [run(`as ${viewerName(game, viewer)}  `, { color: "yellow" })];
}
