import { existsSync } from "node:fs";
import { SourceMap } from "node:module";
import { InputError, isContainer, messageOf, suggest } from "@turnlog/base";
import type { Game } from "@turnlog/engine";
import { assertGame } from "@turnlog/engine/internal";
import { builtInEntry } from "./modules/built-in-sources.ts";
import type { Bundle, SourceTransform } from "./modules/bundle.ts";
import { cannotLoad, compile, compileModule, importCode, instantiate, isModulePath } from "./modules/user-module.ts";
import { projectGamePaths } from "./project.ts";
import { isRecordName } from "./record-files.ts";

/** Where another thread finds a game. */
export type GameOrigin = { readonly path: string } | { readonly builtIn: string };

const modules = new WeakMap<Game, { readonly path: string; readonly bundle: Bundle }>();
const games = new WeakMap<Bundle, Promise<Game>>();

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
  const own: Game[] = [];
  for (const path of projectGamePaths()) own.push(await importGame(path));
  return [...own, ...(await builtInGames()).filter(({ name }) => !own.some((game) => game.name === name))];
}

/** Where a game that was loaded here came from. */
export function originOf(game: Game): GameOrigin {
  const path = modules.get(game)?.path;
  return path === undefined ? { builtIn: game.name } : { path };
}

export async function loadGameFrom(origin: GameOrigin): Promise<Game> {
  if ("path" in origin) return importGame(origin.path);
  const game = await builtInGame(origin.builtIn);
  if (game) return game;
  throw new InputError(`The game "${origin.builtIn}" is not built in, and was not loaded from a file.`);
}

/** A game's origin, with the code that it was loaded from. It is plain data. */
export type PinnedGame = GameOrigin & { readonly compiled?: { url: string; code: string; map: SourceMap["payload"] } };

/** Lets another process load this very game, whatever becomes of its files. */
export function pinGame(game: Game): PinnedGame {
  const bundle = bundleOf(game);
  return {
    ...originOf(game),
    compiled: bundle && { url: bundle.url, code: bundle.code, map: bundle.sourceMap.payload },
  };
}

export async function loadPinnedGame(pinned: PinnedGame): Promise<Game> {
  if (!("path" in pinned && pinned.compiled)) return loadGameFrom(pinned);
  const { url, code, map } = pinned.compiled;
  const bundle = { url, code, sourceMap: new SourceMap(map), isCurrent: () => true };
  return asGame(await instantiate(bundle, pinned.path, "game"), pinned.path, bundle);
}

/** The compiled code of a game that was loaded from a file. */
export function bundleOf(game: Game): Bundle | undefined {
  return modules.get(game)?.bundle;
}

/** Another copy of a game, compiled from its TypeScript even if it is built in. */
export async function recompileGame(
  original: Game,
  transform: SourceTransform = (source) => source,
): Promise<{ game: Game; bundle: Bundle }> {
  const origin = originOf(original);
  const path = "path" in origin ? origin.path : builtInEntry((await loadGameFrom(origin)).name);
  const bundle = await compile(path, "game", transform);
  const game =
    "path" in origin
      ? await instantiate(bundle, path, "game")
      : Object.values(await importCode(bundle.code)).find((value) => isContainer(value) && "rulesVersion" in value);
  return { game: asGame(game, path, bundle), bundle };
}

/** The game of a file as it is now. It is the same object until one of its files changes. */
async function importGame(path: string): Promise<Game> {
  const bundle = await compileModule(path, "game");
  const game = games.get(bundle) ?? instantiate(bundle, path, "game").then((value) => asGame(value, path, bundle));
  games.set(bundle, game);
  return game;
}

// They are a quarter of the start of a command, which one that is given a file need not wait for.
async function builtInGames(): Promise<readonly Game[]> {
  return (await import("@turnlog/games")).builtInGames;
}

async function builtInGame(name: string): Promise<Game | undefined> {
  return (await builtInGames()).find((game) => game.name === name);
}

function asGame(game: unknown, path: string, bundle: Bundle): Game {
  try {
    assertGame(game);
    modules.set(game, { path, bundle });
    return game;
  } catch (error) {
    throw cannotLoad("game", path, messageOf(error));
  }
}
