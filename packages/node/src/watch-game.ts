import { EventEmitter, once } from "node:events";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { type Game, InputError } from "turnlog";
import { originOf, reloadGame } from "./games.ts";

/** An editor may save a file in several writes, and several files at once. */
const SETTLE_MS = 100;
const SOURCE_FILE = /\.([cm]?[jt]sx?|json)$/i;

/** A game after a change to its files, or why it no longer loads. */
export type GameUpdate = { readonly game: Game } | { readonly error: InputError };

/**
 * Yields a game anew whenever its file, or one that it imports, has changed, until `signal` is aborted. Changes that
 * come while the caller is busy make one update. A built-in game yields nothing. `onReady` is called once it is watching.
 */
export async function* watchGame(
  game: Game,
  signal: AbortSignal,
  onReady?: () => void,
): AsyncGenerator<GameUpdate, void> {
  const origin = originOf(game);
  if (!("path" in origin)) return;
  const files = new Set<string>();
  const reload = (): Promise<GameUpdate> =>
    reloadGame(origin.path, files).then(
      (game) => ({ game }),
      (error) => {
        if (error instanceof InputError) return { error };
        throw error;
      },
    );
  let update = await reload();
  const changes = new EventEmitter();
  let hasChanged = false;
  // Folders are watched, because an editor may save by replacing a file, and a failed load may lack a new one.
  const folders = (): string[] => [...new Set(Array.from(files, (file) => dirname(file)))];
  const { watch } = await import("chokidar");
  const ignored = (path: string, stats?: { isFile(): boolean }): boolean =>
    Boolean(stats?.isFile()) && !SOURCE_FILE.test(path);
  const watcher = watch(folders(), { depth: 0, ignoreInitial: true, ignored, ignorePermissionErrors: true });
  watcher.on("all", (_, path) => {
    hasChanged ||= files.has(path) || ("error" in update && SOURCE_FILE.test(path));
    if (hasChanged) changes.emit("change");
  });
  try {
    await once(watcher, "ready", { signal });
    onReady?.();
    for (;;) {
      if (!hasChanged) await once(changes, "change", { signal });
      await sleep(SETTLE_MS, undefined, { signal });
      hasChanged = false;
      update = await reload();
      watcher.add(folders());
      yield update;
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    await watcher.close();
  }
}
