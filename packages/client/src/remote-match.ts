import type { Tagged, Viewer } from "turnlog";
import type { PlayReply, Update } from "./protocol.ts";
import type { RpcSocket, SocketListener } from "./rpc-socket.ts";
import { ServerError } from "./server-error.ts";
import { Snapshots } from "./snapshots.ts";

/** A fault in the server, a limit and a file that cannot be read may all pass. */
const PASSING_ERRORS: readonly number[] = [-32603, -32003, -32005];
const BAD_PARAMS = -32602;
const RETRY_MS = 2000;

/** Which match to follow, and as whom. */
export interface JoinOptions {
  /** The match's id. */
  readonly match: string;
  /** A seat's, the spectators' or the host's. */
  readonly token: string;
  /** The host must say who it is. A seat may look as `"public"`. */
  readonly player?: Viewer;
}

/** A match on a server, which it subscribes to again after every dropped connection. */
export class RemoteMatch extends Snapshots implements SocketListener {
  readonly #socket: RpcSocket;
  readonly #options: JoinOptions;
  /** It is known while the subscription stands. Updates before that are another client's. */
  #viewer: Viewer | undefined;
  #retry: ReturnType<typeof setTimeout> | undefined;

  constructor(socket: RpcSocket, { match, token, player }: JoinOptions) {
    super();
    this.#socket = socket;
    this.#options = { match, token, player };
    socket.listeners.add(this);
    if (socket.status !== "down") this.onOpen();
  }

  readonly play = async (command: Tagged): Promise<PlayReply> => {
    if (this.snapshot.connection === "closed") throw this.snapshot.error ?? new ServerError("The client was closed.");
    // `randomUUID` is missing from a page that is served without TLS.
    const requestId = crypto.getRandomValues(new Uint32Array(4)).join("-");
    const reply = await this.#socket.call<PlayReply>("play", { ...this.#options, command, requestId }, true);
    await this.until(
      ({ view, revision, connection }) => connection === "closed" || (view && revision >= reply.revision),
    );
    return reply;
  };

  close(): void {
    if (this.snapshot.connection === "closed") return;
    this.onClose();
    // The clients of one connection that look at a match as one viewer share a subscription.
    const others = [...this.#socket.listeners].filter((other) => other instanceof RemoteMatch);
    if (this.#socket.status === "open") this.#socket.send("unsubscribe", this.#options, false, () => {});
    for (const other of others) if (other.#options.match === this.#options.match) other.onOpen();
  }

  onOpen(): void {
    if (this.#socket.status !== "down") this.#subscribe(this.snapshot.view && this.snapshot.revision);
  }

  onDrop(): void {
    this.#viewer = undefined;
    clearTimeout(this.#retry);
    this.amend({ connection: this.snapshot.view ? "reconnecting" : "connecting" });
  }

  onClose(error?: Error): void {
    this.#viewer = undefined;
    clearTimeout(this.#retry);
    this.#socket.listeners.delete(this);
    this.amend({ connection: "closed", error });
  }

  onNotification(method: string, params: Update & { match: string; error: ServerError }): void {
    if (params.match !== this.#options.match || params.player !== this.#viewer) return;
    if (method === "update") this.apply(params);
    else if (method === "ended") this.#fail(new ServerError(params.error.message, params.error.code));
  }

  #subscribe(sinceRevision: number | undefined): void {
    const params = { ...this.#options, sinceRevision, sentences: true };
    this.#socket.send<{ player: Viewer }>("subscribe", params, false, (error, result) => {
      if (this.snapshot.connection === "closed") return;
      if (!error) this.#viewer = result?.player;
      // The server has less than this has seen, as when its folder was restored from a copy.
      else if (error.code === BAD_PARAMS && sinceRevision !== undefined) this.#subscribe(undefined);
      else if (this.#socket.status !== "down") this.#fail(error);
    });
  }

  #fail(error: ServerError): void {
    if (error.code !== undefined && PASSING_ERRORS.includes(error.code)) this.#retryLater(error);
    else this.onClose(error);
  }

  #retryLater(error: ServerError): void {
    this.onDrop();
    this.amend({ connection: this.snapshot.connection, error });
    this.#retry = setTimeout(() => this.onOpen(), RETRY_MS);
  }
}
