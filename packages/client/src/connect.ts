import type { Game } from "@turnlog/engine";
import type { InputQueue } from "./input-queue.ts";
import type { RemoteClient } from "./match-client.ts";
import type {
  Admission,
  CreatedMatch,
  CreateOptions,
  InvitationInfo,
  MatchInfo,
  PlayFromOptions,
  StartOptions,
} from "./protocol.ts";
import { type JoinOptions, RemoteMatch } from "./remote-match.ts";
import { RpcSocket } from "./rpc-socket.ts";

/** Calls that do no harm if they run twice, and so are sent again after a dropped connection. */
const REPEATABLE = [
  "games",
  "list",
  "view",
  "events",
  "wait",
  "record",
  "info",
  "invitation",
  "join",
  "rematch",
  "resign",
];

/** A WebSocket to a server, which reconnects until it is closed. */
export interface ServerConnection {
  /** Creates a match. Whoever does so gets every token, and could see every secret. */
  create(options: CreateOptions): Promise<CreatedMatch>;
  /** Starts a match with no host. The caller gets the tokens of its own seats, and `info` has an invitation for each friend. */
  start(options: StartOptions): Promise<Admission>;
  /** Starts a private match against bots, from a step of a finished one. */
  playFrom(options: PlayFromOptions): Promise<Admission>;
  /** Tells what an invitation leads to, and leaves its seat as it is. */
  invitation(invitation: { match: string; code: string; key: string }): Promise<InvitationInfo>;
  /** For the creator: a new invitation to a friend's seat that has not been played. Its old code and token stop working. */
  reinvite(seat: { match: string; token: string; key: string; seat: number }): Promise<{ seat: number; code: string }>;
  /** Trades an invitation for its seat's token. Only the first `key` to do so gets it, as often as it asks. */
  accept(invitation: { match: string; code: string; key: string }): Promise<Admission>;
  /** What stays the same through a match. With the creator's `key`, also its invitations. */
  info(seat: { match: string; token: string; key?: string }): Promise<MatchInfo>;
  /** The match that follows a finished one, with the same people. The first to ask makes it. */
  rematch(seat: { match: string; token: string }): Promise<Admission>;
  /** Follows a match. Give the game's type, as in `join<typeof game>(…)`: with `import type`, no rules are bundled. */
  join<G extends Game = Game>(options: JoinOptions): RemoteClient<G>;
  /**
   * Calls any method. It rejects with a `ServerError`, also if the connection drops under a call that changes things.
   * With `isRepeatable` it is sent again then, as turnlog's own methods are where that does no harm.
   */
  call<Result = unknown>(method: string, params?: object, options?: { isRepeatable?: boolean }): Promise<Result>;
  /** The player's inputs, and whether they are being sent. */
  readonly inputs: InputQueue;
  /** Closes its clients too. */
  close(): void;
}

/** Connects to a server's `/rpc`, as in `connect("ws://127.0.0.1:8080/rpc")`. */
export function connect(url: string): ServerConnection {
  const socket = new RpcSocket(url);
  function join<G extends Game>(options: JoinOptions): RemoteClient<G>;
  function join(options: JoinOptions): RemoteClient {
    return new RemoteMatch(socket, options);
  }
  const call: ServerConnection["call"] = (method, params = {}, options = {}) =>
    socket.call(method, params, options.isRepeatable ?? (REPEATABLE.includes(method) || "requestId" in params));
  return {
    create: (options) => call("create", options),
    start: (options) => call("start", options),
    playFrom: (options) => call("playFrom", options),
    invitation: (invitation) => call("invitation", invitation),
    reinvite: (seat) => call("reinvite", seat),
    accept: (invitation) => call("join", invitation),
    info: (seat) => call("info", seat),
    rematch: (seat) => call("rematch", seat),
    join,
    call,
    inputs: socket.inputs,
    close: () => socket.close(),
  };
}
