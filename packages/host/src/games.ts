import { type Game, InputError } from "turnlog";
import { builtInGames } from "turnlog/games";
import { assertGame, messageOf, suggest } from "#engine";
import { projectGamePaths } from "./project.ts";
import { importDefault, isModulePath } from "./user-module.ts";

/** The game that a command line names: a path, a game of the nearest package.json, or a built-in one. */
export async function loadGame(specifier: string): Promise<Game> {
  if (isModulePath(specifier)) return importGame(specifier);
  const game = await findGame(specifier);
  if (game) return game;
  const names = (await listGames()).map(({ name }) => name);
  throw new InputError(`There is no game "${specifier}". ${suggest(specifier, names, "games")}`);
}

/** The game of that name, if it is at hand. A name is never taken as a path, so it may come from a record. */
export async function findGame(name: string): Promise<Game | undefined> {
  const builtIn = builtInGames.find((game) => game.name === name);
  let failure: unknown;
  for (const path of projectGamePaths()) {
    try {
      const game = await importGame(path);
      if (game.name === name) return game;
    } catch (error) {
      failure ??= error;
    }
  }
  // A broken file may be the very game that was asked for, but it must not stand in the way of the others.
  if (failure && !builtIn) throw failure;
  return builtIn;
}

/** The project's games, then the built-in ones that they do not replace. */
export async function listGames(): Promise<Game[]> {
  const games: Game[] = [];
  for (const path of projectGamePaths()) games.push(await importGame(path));
  return [...games, ...builtInGames.filter(({ name }) => !games.some((game) => game.name === name))];
}

async function importGame(path: string): Promise<Game> {
  const game = await importDefault(path, "game");
  try {
    assertGame(game);
    return game;
  } catch (error) {
    throw new InputError(`Cannot load the game ${path}: ${messageOf(error)}`);
  }
}
