import { existsSync } from "node:fs";
import { type Game, InputError } from "turnlog";
import { assertGame, messageOf, suggest } from "#engine";
import { allBuiltInGames, builtInGame } from "./built-in.ts";
import { projectGamePaths } from "./project.ts";
import { isRecordName } from "./record-files.ts";
import { importAfresh, importDefault, isModulePath } from "./user-module.ts";

/** Where another thread finds a game. */
export type GameOrigin = { readonly path: string } | { readonly builtIn: string };

const paths = new WeakMap<Game, string>();

/** The game that a command line names: a path, a game of the nearest package.json, or a built-in one. */
export async function loadGame(specifier: string): Promise<Game> {
  if (isModulePath(specifier)) return importGame(specifier);
  const game = await findGame(specifier);
  if (game) return game;
  throw new InputError(`There is no game "${specifier}". ${await adviceFor(specifier)}`);
}

async function adviceFor(specifier: string): Promise<string> {
  if (isRecordName(specifier)) return "That names a record, which turnlog replay opens.";
  const file = [`${specifier}.ts`, `${specifier}.js`].find((path) => existsSync(path));
  if (file) return `Did you mean the file "${file}"?`;
  const names = (await listGames()).map(({ name }) => name);
  return suggest(specifier, names, "games");
}

/** The game of that name, if it is at hand. A name is never taken as a path, so it may come from a record. */
export async function findGame(name: string): Promise<Game | undefined> {
  let failure: unknown;
  for (const path of projectGamePaths()) {
    try {
      const game = await importGame(path);
      if (game.name === name) return game;
    } catch (error) {
      failure ??= error;
    }
  }
  const builtIn = await builtInGame(name);
  // A broken file may be the very game that was asked for, but it must not stand in the way of the others.
  if (failure && !builtIn) throw failure;
  return builtIn;
}

/** The project's games, then the built-in ones that they do not replace. */
export async function listGames(): Promise<Game[]> {
  const games: Game[] = [];
  for (const path of projectGamePaths()) games.push(await importGame(path));
  return [...games, ...(await allBuiltInGames()).filter(({ name }) => !games.some((game) => game.name === name))];
}

/** Where a game that was loaded here came from. */
export function originOf(game: Game): GameOrigin {
  const path = paths.get(game);
  return path === undefined ? { builtIn: game.name } : { path };
}

export async function loadGameFrom(origin: GameOrigin): Promise<Game> {
  if ("path" in origin) return importGame(origin.path);
  const game = await builtInGame(origin.builtIn);
  if (game) return game;
  throw new InputError(`The game "${origin.builtIn}" is not built in, and was not loaded from a file.`);
}

/** The game of a file as it is now. The files that it is made of are added to `files`. */
export async function reloadGame(path: string, files: Set<string>): Promise<Game> {
  return asGame(path, await importAfresh(path, "game", files));
}

async function importGame(path: string): Promise<Game> {
  return asGame(path, await importDefault(path, "game"));
}

function asGame(path: string, game: unknown): Game {
  try {
    assertGame(game);
    paths.set(game, path);
    return game;
  } catch (error) {
    throw new InputError(`Cannot load the game ${path}: ${messageOf(error)}`);
  }
}
