import { type Game, InputError, RuleError } from "turnlog";
import { assertGame, suggest } from "#engine";
import { DEFAULT_MAX_MATCHES } from "./limits.ts";
import { Lobby } from "./matches/lobby.ts";
import { type Caller, Visit } from "./matches/visit.ts";
import type { Method } from "./method.ts";
import { METHODS } from "./methods.ts";
import { RpcError } from "./rpc/errors.ts";
import { respond } from "./rpc/respond.ts";
import { MatchFolder } from "./storage/match-folder.ts";

export type { Caller };

/** What to serve, and where to keep it. */
export interface ServerOptions {
  /** The only games that clients can name. Of two with one name, the later is served. */
  readonly games: readonly Game[];
  /** A folder that keeps every match, each step before it is acknowledged. Those already in it go on. */
  readonly dir?: string;
  /** The most matches open at once. By default 10,000. */
  readonly maxMatches?: number;
  /** Told of each rule that throws and each file that fails, in more detail than a client. By default `console.error`. */
  readonly onError?: (error: unknown) => void;
}

/** The methods and the matches behind them, apart from any transport. */
export interface GameServer {
  /**
   * Answers a JSON-RPC message, a request or a batch, with the text to send back; `undefined` if it held only
   * notifications. Its requests have run when this returns. The reply is a promise only while a `wait` is under way.
   */
  handle(message: string | Uint8Array, caller?: Caller): string | undefined | Promise<string>;
  /** Ends all waits and lets go of the folder, whose matches stay open for the next server. */
  close(): void;
}

/** Makes a server, to pass to `serveStdio`, `serveHttp` or a transport of your own. */
export function createServer(options: ServerOptions): GameServer {
  const { games, dir, maxMatches = DEFAULT_MAX_MATCHES, onError = console.error } = options;
  for (const game of games) assertGame(game);
  const folder = dir === undefined ? undefined : new MatchFolder(dir, onError);
  const lobby = new Lobby(new Map(games.map((game) => [game.name, game])), maxMatches, folder);
  let isClosed = false;
  return {
    handle: (message, caller = {}) =>
      respond(message, ({ id, method, params }) => {
        const visit = new Visit(lobby, id === undefined ? { ...caller, signal: NOBODY_LISTENS } : caller);
        return {
          run() {
            if (isClosed) throw new RpcError("internalError", "The server has stopped.");
            return methodNamed(method)(params, visit);
          },
          explain: (thrown) => explain(thrown, visit, onError),
        };
      }),
    close() {
      if (!isClosed) lobby.suspend();
      isClosed = true;
    },
  };
}

/** A notification gets no answer, so it has nothing to wait for. */
const NOBODY_LISTENS = AbortSignal.abort();

function methodNamed(name: string): Method {
  const method = METHODS.get(name);
  if (method) return method;
  throw new RpcError("methodNotFound", `There is no such method. ${suggest(name, METHODS.keys(), "methods")}`);
}

function explain(thrown: unknown, { role }: Visit, onError: (error: unknown) => void): RpcError {
  if (thrown instanceof RpcError) {
    if (thrown.cause) onError(thrown.cause);
    return thrown;
  }
  if (thrown instanceof InputError) return new RpcError("invalidParams", thrown.message);
  onError(thrown);
  if (!(thrown instanceof RuleError)) return new RpcError("internalError", "The server failed. Its log says why.");
  // What a rule throws may quote the state or an event, secrets and all.
  const message = typeof role === "number" ? "The game's rules failed. The server's log says why." : thrown.message;
  return new RpcError("ruleFailed", message);
}
