import { InputError } from "@turnlog/base";
import type { Game } from "@turnlog/engine";
import { assertGame } from "@turnlog/engine/internal";
import { Dispatcher } from "./dispatcher.ts";
import { DEFAULT_MAX_MATCHES, SHARES_OF_MATCHES } from "./limits.ts";
import { Registry } from "./matches/registry.ts";
import type { Caller } from "./matches/request-context.ts";
import { METHODS } from "./methods/index.ts";
import type { Method } from "./methods/method.ts";
import { FolderStore } from "./storage/folder-store.ts";
import { MemoryStore } from "./storage/memory-store.ts";
import { PostgresStore } from "./storage/postgres-store.ts";
import type { Store } from "./storage/store.ts";
import type { WorkerSettings } from "./workers/messages.ts";
import { rulesInProcesses } from "./workers/process-pool.ts";
import { type Rules, rulesInThread } from "./workers/workers.ts";

/** In the queue, this stands beside the ids of matches. */
const RELOADING = Symbol("reloading the games");

/** Where a server keeps its matches, and what it allows. */
export interface ServerSettings {
  /** A folder that keeps every match, each step before it is acknowledged. Those already in it go on. */
  readonly dir?: string;
  /** The URL of a PostgreSQL database that does the same, and that several servers may share. It needs the package `pg`. */
  readonly database?: string;
  /** The most unfinished matches at once. By default 10,000. */
  readonly maxMatches?: number;
  /** How many of those one address beyond loopback may have opened. By default a quarter. */
  readonly maxMatchesPerAddress?: number;
  /** Close a match that has not changed for this long, unless a clock is running. Its record stays. By default, never. */
  readonly expireMs?: number;
  /** Specs that clients may seat besides the bare names of bots, such as `"mcts:iterations=5000"`. */
  readonly bots?: readonly string[];
  /** A bot that thinks longer over a step leaves its match. By default 5,000. */
  readonly botDeadlineMs?: number;
  /** A secret with which a client may list every match, close any, and open more than one address's share. */
  readonly operatorToken?: string;
  /** Told of each rule that throws and each write that fails, in more detail than a client. By default `console.error`. */
  readonly onError?: (error: unknown) => void;
}

/** What to serve, and where to keep it. With neither `dir` nor `database`, matches last as long as the server. */
export interface ServerOptions extends ServerSettings {
  /** The only games that clients can name. No two may have one name. */
  readonly games: readonly Game[];
}

/** The methods and the matches behind them, apart from any transport. */
export interface GameServer {
  /**
   * Answers a JSON-RPC message, a request or a batch, with the text to send back; `undefined` if it held only
   * notifications. Messages that name the same match run in the order in which they are given. `onRun` is called once
   * this one has run, which for a `wait` is before it is answered.
   */
  handle(message: string | Uint8Array, caller?: Caller, onRun?: () => void): Promise<string | undefined>;
  /** Resolves once the stored matches go on, and rejects if the database cannot be had. Messages wait for it. */
  readonly ready: Promise<void>;
  /** Whether its store and its rules can be reached. */
  isHealthy(): boolean;
  /** Runs the messages that it has taken, ends all waits, and lets go of its store, whose matches stay open. */
  close(): Promise<void>;
}

/** Makes a server, to pass to `serveStdio`, `serveHttp` or a transport of your own. Rules and bots run in this thread. */
export function createServer(options: ServerOptions): GameServer {
  for (const game of options.games) assertGame(game);
  const { server } = assemble(options, rulesInThread(options.games, options), METHODS);
  server.ready.catch(options.onError ?? console.error);
  return server;
}

/**
 * Starts a server whose rules and bots run in other processes, so that one which hangs fails only its own request.
 * `reload` goes on with the games' files as they are now. If one no longer loads it rejects, and the old rules stay.
 */
export async function startServer(
  settings: ServerSettings & WorkerSettings & { readonly isShared: boolean },
  methods: Readonly<Record<string, Method>> = METHODS,
): Promise<GameServer & { reload(): Promise<void> }> {
  const { games, withBuiltInGames, bots, botDeadlineMs, stepTimeoutMs, extension } = settings;
  const forWorkers = { games, withBuiltInGames, bots, botDeadlineMs, stepTimeoutMs, extension };
  const load = (): Promise<Rules> => rulesInProcesses(forWorkers, settings.isShared, settings.onError ?? console.error);
  const rules = await load();
  let assembled: ReturnType<typeof assemble> | undefined;
  try {
    assembled = assemble(settings, rules, methods);
    await assembled.server.ready;
  } catch (error) {
    await (assembled?.server ?? rules).close();
    throw error;
  }
  const { server, registry } = assembled;
  const reload = async (): Promise<void> => {
    const next = await load();
    if (registry.isClosed) return next.close();
    void registry.rules.close(true);
    registry.rules = next;
    registry.refreshAll();
  };
  return { ...server, reload: () => registry.queue.run([RELOADING], reload) };
}

function assemble(
  settings: ServerSettings,
  rules: Rules,
  methods: Readonly<Record<string, Method>>,
): { server: GameServer; registry: Registry } {
  const { maxMatches = DEFAULT_MAX_MATCHES, expireMs, operatorToken, onError = console.error } = settings;
  const { maxMatchesPerAddress = Math.ceil(maxMatches / SHARES_OF_MATCHES) } = settings;
  const store = storeFor(settings, onError);
  const registry = new Registry(store, rules, { maxMatches, maxMatchesPerAddress, expireMs, onError });
  const ready = registry.start();
  const dispatcher = new Dispatcher(registry, new Map(Object.entries(methods)), operatorToken, ready);
  let closed: Promise<void> | undefined;
  const server: GameServer = {
    ready,
    handle: (message, caller = {}, onRun) => dispatcher.handle(message, caller, onRun),
    isHealthy: () => !closed && store.isHealthy && registry.rules.deciders.isHealthy,
    close() {
      // With nothing under way a folder is free at once, for the next server.
      closed ??= dispatcher.stop()?.then(() => registry.stop()) ?? registry.stop();
      return closed;
    },
  };
  return { server, registry };
}

function storeFor({ dir, database }: ServerSettings, onError: (error: unknown) => void): Store {
  if (dir !== undefined && database !== undefined) throw new InputError("Give a folder or a database, not both.");
  if (database !== undefined) return new PostgresStore(database);
  return dir === undefined ? new MemoryStore() : new FolderStore(dir, onError);
}
