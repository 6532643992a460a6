import type { Game } from "@turnlog/engine";
import type { MatchClient } from "./match-client.ts";
import type { CreatedMatch, CreateOptions } from "./protocol.ts";
import { type JoinOptions, RemoteMatch } from "./remote-match.ts";
import { RpcSocket } from "./rpc-socket.ts";

/** Calls that change nothing, and so are sent again after a dropped connection. */
const ONLY_LOOKING = ["games", "list", "view", "events", "wait", "record"];

/** A WebSocket to a server, which reconnects until it is closed. */
export interface ServerConnection {
  /** Creates a match. Whoever does so gets every token, and could see every secret. */
  create(options: CreateOptions): Promise<CreatedMatch>;
  /** Follows a match. Give the game's type, as in `join<typeof game>(…)`: with `import type`, no rules are bundled. */
  join<G extends Game = Game>(options: JoinOptions): MatchClient<G>;
  /** Calls any method. It rejects with a `ServerError`, also if the connection drops under a call that changes things. */
  call<Result = unknown>(method: string, params?: object): Promise<Result>;
  /** Closes its clients too. */
  close(): void;
}

/** Connects to a server's `/rpc`, as in `connect("ws://127.0.0.1:8080/rpc")`. */
export function connect(url: string): ServerConnection {
  const socket = new RpcSocket(url);
  function join<G extends Game>(options: JoinOptions): MatchClient<G>;
  function join(options: JoinOptions): MatchClient {
    return new RemoteMatch(socket, options);
  }
  return {
    create: (options) => socket.call("create", options, false),
    join,
    call: (method, params = {}) => socket.call(method, params, ONLY_LOOKING.includes(method) || "requestId" in params),
    close: () => socket.close(),
  };
}
