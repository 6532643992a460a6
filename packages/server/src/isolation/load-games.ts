import type { Game } from "turnlog";
import { builtInGames } from "turnlog/games";
import { loadGame } from "#node";
import type { GameList } from "./protocol.ts";

export async function loadGames({ games: specifiers, withBuiltInGames }: GameList): Promise<Map<string, Game>> {
  const games = withBuiltInGames ? [...builtInGames] : [];
  for (const specifier of specifiers) games.push(await loadGame(specifier));
  return new Map(games.map((game) => [game.name, game]));
}
