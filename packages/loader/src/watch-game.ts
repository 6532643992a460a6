import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "@turnlog/base";
import type { Game } from "@turnlog/engine";
import { type GameOrigin, loadGameFrom, originOf } from "./games.ts";

/** Asking is cheap, and unlike a watcher it survives an editor that replaces a file, or Git replacing its folder. */
const POLL_MS = 200;

/** A game after a change to its files, or why it no longer loads. */
export type GameUpdate = { readonly game: Game } | { readonly error: InputError };

/**
 * Yields a game anew whenever its file, or one that it imports, has changed, until `signal` is aborted. Changes that
 * come while the caller is busy make one update. A built-in game yields nothing.
 */
export async function* watchGame(game: Game, signal: AbortSignal): AsyncGenerator<GameUpdate, void> {
  const origin = originOf(game);
  let last: Game | string = game;
  while ("path" in origin && (await sleep(POLL_MS, true, { signal }).catch(() => false))) {
    const update = await tryToLoad(origin);
    const now = "game" in update ? update.game : update.error.message;
    if (now !== last && !signal.aborted) yield update;
    last = now;
  }
}

async function tryToLoad(origin: GameOrigin): Promise<GameUpdate> {
  try {
    return { game: await loadGameFrom(origin) };
  } catch (error) {
    if (error instanceof InputError) return { error };
    throw error;
  }
}
