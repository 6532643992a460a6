import type { Game } from "@turnlog/engine";
import { type BotSource, ServerBots } from "./bots.ts";
import { Dispatcher, type Extension } from "./dispatcher.ts";
import { DEFAULT_BOT_DEADLINE_MS, DEFAULT_MAX_MATCHES } from "./limits.ts";
import { MatchRegistry } from "./matches/match-registry.ts";
import type { Monitor } from "./monitor.ts";
import { MatchFolder } from "./storage/match-folder.ts";
import { type BackupKeeper, MemoryStore } from "./storage/memory-store.ts";

/** Where a server keeps its matches, and what it allows. */
export interface ServerSettings {
  /** A folder that keeps every match, each step before it is acknowledged. Those already in it go on. */
  readonly dir?: string;
  /** The most matches open at once. By default 10,000. */
  readonly maxMatches?: number;
  /** Close a match that has not changed for this long. Its record stays. By default, never. */
  readonly expireMs?: number;
  /** Specs that clients may seat besides the bare names of bots, such as `"mcts:iterations=5000"`. */
  readonly bots?: readonly string[];
  /** A bot that thinks longer over a step leaves its match. By default 5,000. */
  readonly botDeadlineMs?: number;
  /** A secret with which a client may list every match, and close any. */
  readonly operatorToken?: string;
}

/** What differs between a server in its user's process and one in a process of its own. */
export interface Runtime {
  readonly games: ReadonlyMap<string, Game>;
  readonly botSource: BotSource;
  readonly monitor: Monitor;
  readonly keeper?: BackupKeeper;
  readonly extension?: Extension;
  onError(error: unknown): void;
}

/** Puts a server together. Its folder must have been claimed. */
export function assemble(settings: ServerSettings, runtime: Runtime): Dispatcher {
  const { dir, maxMatches = DEFAULT_MAX_MATCHES, expireMs, operatorToken } = settings;
  const { bots: specs = [], botDeadlineMs: deadlineMs = DEFAULT_BOT_DEADLINE_MS } = settings;
  const { games, botSource, monitor, keeper, extension, onError } = runtime;
  const registry = new MatchRegistry({
    games,
    store: dir === undefined ? new MemoryStore(games, monitor, keeper) : new MatchFolder(dir, games, monitor, onError),
    monitor,
    bots: new ServerBots(botSource, specs, deadlineMs),
    maxMatches,
    expireMs,
    operatorToken: operatorToken || undefined,
    onError,
    extendUpdate: extension?.extendUpdate,
    hasEmptySeat: extension?.hasEmptySeat,
  });
  return new Dispatcher(registry, onError, extension?.methods);
}
