import { copy, counted, frozenCopy, quote, sameJson } from "@turnlog/base";
import type { Game } from "./game.ts";
import type { Teams } from "./rules.ts";

/** The sides of a parsed setup. Without the game's `teams`, each seat is a side. Throws if they are not sides. */
export function teamsOf(game: Game, setup: unknown, players: number): Teams {
  const teams = game.teams ? game.teams(copy(setup)) : eachAlone(players);
  const areLists = Array.isArray(teams) && teams.every((team) => Array.isArray(team) && team.length > 0);
  const seats = areLists && teams.flat().sort((a, b) => a - b);
  if (sameJson(seats, eachAlone(players).flat())) return frozenCopy<Teams>(teams, "teams");
  throw new TypeError(
    `teams returned ${quote(teams)}, not lists that hold each of the ${counted(players, "seat")} once`,
  );
}

/** The sides of a game in which every seat plays for itself. */
export function eachAlone(players: number): Teams {
  return Array.from({ length: players }, (_, seat) => [seat]);
}
