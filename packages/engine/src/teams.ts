import { copy, counted, frozenCopy, quote, sameJson } from "@turnlog/base";
import type { Game } from "./game.ts";
import type { Teams } from "./rules.ts";

/** The sides of a parsed setup. Without the game's `teams`, each seat is a side. Throws if they are not sides. */
export function teamsOf(game: Game, setup: unknown, players: number): Teams {
  const seats = Array.from({ length: players }, (_, seat) => seat);
  const teams = game.teams ? game.teams(copy(setup)) : seats.map((seat) => [seat]);
  const areLists = Array.isArray(teams) && teams.every((team) => Array.isArray(team) && team.length > 0);
  if (
    areLists &&
    sameJson(
      teams.flat().sort((a, b) => a - b),
      seats,
    )
  )
    return frozenCopy<Teams>(teams, "teams");
  throw new TypeError(
    `teams returned ${quote(teams)}, not lists that hold each of the ${counted(players, "seat")} once`,
  );
}
