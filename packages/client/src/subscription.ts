import { applyPatch, type PatchOperation } from "@turnlog/base";
import type { Viewer } from "@turnlog/engine";
import type { Update } from "./protocol.ts";
import type { RpcSocket, SocketListener } from "./rpc-socket.ts";
import { ERROR_CODES, ServerError } from "./server-error.ts";

const RETRY_MS = 2000;

/** The parameters of `subscribe`, but for the revision. */
interface Subject {
  readonly match: string;
  readonly token: string;
  readonly player?: Viewer;
  readonly sentences?: boolean;
}

/** What the notifications `update` and `ended` hold. */
type Pushed = Update & { match: string; viewPatch?: readonly PatchOperation[]; error: ServerError };

/** Whoever is told of a match's changes. */
interface Follower {
  onUpdate(update: Update): void;
  /** The server refused or ended the subscription. Says whether to try again in a while. */
  onError(error: ServerError): "resume" | "give-up";
  onDrop?(): void;
  /** The connection was closed for good. */
  onClose?(error?: ServerError): void;
}

/** Follows a match on a server, and catches up after every dropped connection. */
export class MatchFollower implements SocketListener {
  /** It is known while the subscription stands. Updates before that are another client's. */
  #viewer: Viewer | undefined;
  #revision: number | undefined;
  #view: object = {};
  #retry: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly socket: RpcSocket,
    private readonly subject: Subject,
    private readonly follower: Follower,
  ) {
    socket.listeners.add(this);
    this.onOpen();
  }

  close(): void {
    const { socket } = this;
    const { match, token, player } = this.subject;
    if (!this.#leave()) return;
    if (socket.status === "open") socket.send("unsubscribe", { match, token, player }, false, () => {});
    // The followers of one connection that look at a match as one viewer share the server's subscription.
    for (const other of socket.listeners)
      if (other instanceof MatchFollower && other.subject.match === match) other.onOpen();
  }

  onOpen(): void {
    clearTimeout(this.#retry);
    if (this.socket.status !== "down") this.#subscribe(this.#revision);
  }

  onDrop(): void {
    this.#pause();
    this.follower.onDrop?.();
  }

  onClose(error?: ServerError): void {
    this.#leave();
    this.follower.onClose?.(error);
  }

  onNotification(method: string, { viewPatch, ...params }: Pushed): void {
    if (params.match !== this.subject.match || params.player !== this.#viewer) return;
    if (method === "ended") this.#fail(new ServerError(params.error.message, params.error.code));
    if (method !== "update") return;
    this.#revision = params.revision;
    this.#view = viewPatch ? applyPatch(this.#view, viewPatch) : params.view;
    this.follower.onUpdate({ ...params, view: this.#view });
  }

  #subscribe(sinceRevision: number | undefined): void {
    const { socket } = this;
    socket.send<{ player: Viewer }>(
      "subscribe",
      { ...this.subject, sinceRevision, patches: true },
      false,
      (error, result) => {
        if (!socket.listeners.has(this)) return;
        if (!error) this.#viewer = result?.player;
        // The server has less than this has seen, as when its folder was restored from a copy.
        else if (error.code === ERROR_CODES.invalidParams && sinceRevision !== undefined) this.#subscribe(undefined);
        else if (socket.status !== "down") this.#fail(error);
      },
    );
  }

  #fail(error: ServerError): void {
    this.#pause();
    if (this.follower.onError(error) === "give-up") this.#leave();
    else if (this.socket.listeners.has(this)) this.#retry = setTimeout(() => this.onOpen(), RETRY_MS);
  }

  #pause(): void {
    this.#viewer = undefined;
    clearTimeout(this.#retry);
  }

  /** Gives whether it was still listening. */
  #leave(): boolean {
    this.#pause();
    return this.socket.listeners.delete(this);
  }
}
