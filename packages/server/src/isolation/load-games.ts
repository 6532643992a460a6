import { InputError, messageOf } from "@turnlog/base";
import type { Game } from "@turnlog/engine";
import { builtInGames } from "@turnlog/games";
import { assertKnown, loadGame } from "@turnlog/loader";
import type { GameList } from "./protocol.ts";

export async function loadGames({ games: specifiers, withBuiltInGames }: GameList): Promise<Map<string, Game>> {
  const games = withBuiltInGames ? [...builtInGames] : [];
  for (const specifier of specifiers) games.push(await loadGame(specifier));
  return new Map(games.map((game) => [game.name, game]));
}

/** A spec that the operator lists need suit only one of the games. */
export async function assertSuitsOne(games: readonly Game[], spec: string): Promise<void> {
  const checks = games.map((game) => assertKnown(game, spec, 2));
  await Promise.any(checks).catch(({ errors }: AggregateError) => {
    if (games.length === 1) throw errors[0];
    throw new InputError(`The bot "${spec}" suits none of the ${games.length} games. ${messageOf(errors.at(-1))}`);
  });
}
