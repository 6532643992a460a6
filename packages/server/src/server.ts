import type { Game } from "@turnlog/engine";
import { assertGame } from "@turnlog/engine/internal";
import { assemble, type ServerSettings } from "./assemble.ts";
import { botInThread } from "./bots.ts";
import type { Caller } from "./matches/request-context.ts";
import { UNMONITORED } from "./monitor.ts";
import { type Request, readRequests } from "./rpc/requests.ts";
import { answerEach, joinReplies, type Reply } from "./rpc/respond.ts";
import { claimFolder } from "./storage/folder-lock.ts";

export type { Caller, ServerSettings };

/** What to serve, and where to keep it. */
export interface ServerOptions extends ServerSettings {
  /** The only games that clients can name. Of two with one name, the later is served. */
  readonly games: readonly Game[];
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

/** Makes a server, to pass to `serveStdio`, `serveHttp` or a transport of your own. Rules and bots run in this thread. */
export function createServer(options: ServerOptions): GameServer {
  const { dir, onError = console.error } = options;
  for (const game of options.games) assertGame(game);
  const games = new Map(options.games.map((game) => [game.name, game]));
  let release = dir === undefined ? undefined : claimFolder(dir);
  const dispatcher = assemble(options, { games, botSource: botInThread, monitor: UNMONITORED, onError });
  dispatcher.registry.resume(true);
  return {
    handle(message, caller = {}) {
      const start = (request: Request): Reply => {
        const reply = dispatcher.answer(request, caller);
        dispatcher.registry.announce();
        return reply;
      };
      const requests = readRequests(message);
      return Array.isArray(requests) ? joinReplies(answerEach(requests, start)) : start(requests);
    },
    close() {
      dispatcher.close();
      release?.();
      release = undefined;
    },
  };
}
