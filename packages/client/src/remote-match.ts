import type { Tagged, Viewer } from "@turnlog/engine";
import type { RemoteClient } from "./match-client.ts";
import type { PlayReply } from "./protocol.ts";
import type { RpcSocket } from "./rpc-socket.ts";
import { ERROR_CODES, ServerError } from "./server-error.ts";
import { Snapshots } from "./snapshots.ts";
import { MatchFollower } from "./subscription.ts";

/** A fault in the server, a limit and a file that cannot be read may all pass. */
const PASSING_ERRORS: readonly number[] = [
  ERROR_CODES.internalError,
  ERROR_CODES.limitExceeded,
  ERROR_CODES.storageFailed,
];

/** Which match to follow, and as whom. */
export interface JoinOptions {
  /** The match's id. */
  readonly match: string;
  /** A seat's, the spectators' or the host's. */
  readonly token: string;
  /** The host must say who it is. A seat may look as `"public"`. */
  readonly player?: Viewer;
  /** With `false` the server words nothing, and `sentences` and `labels` stay empty. */
  readonly sentences?: boolean;
  /** With `true` an error in the game's rules does not close the client. It tries again until they are mended. */
  readonly rejoin?: boolean;
}

/** A match on a server. */
export class RemoteMatch extends Snapshots implements RemoteClient {
  readonly #socket: RpcSocket;
  readonly #options: JoinOptions;
  readonly #passingErrors: readonly number[];
  readonly #subscription: MatchFollower;
  /** The id of each play that the server may have kept though its store failed, by its revision and command. */
  readonly #doubtfulPlays = new Map<string, string>();

  constructor(socket: RpcSocket, { match, token, player, sentences = true, rejoin }: JoinOptions) {
    super();
    this.#socket = socket;
    this.#options = { match, token, player };
    this.#passingErrors = rejoin ? [...PASSING_ERRORS, ERROR_CODES.ruleFailed] : PASSING_ERRORS;
    const subject = { ...this.#options, sentences };
    this.#subscription = new MatchFollower(socket, subject, {
      onUpdate: (update) => this.apply(update),
      onError: (error) => this.#failed(error),
      onDrop: () => this.#dropped(),
      onClose: (error) => this.#closed(error),
    });
  }

  readonly play = async (command: Tagged): Promise<PlayReply> => {
    const attempt = JSON.stringify([this.snapshot.revision, command]);
    // `randomUUID` is missing from a page that is served without TLS.
    const requestId = this.#doubtfulPlays.get(attempt) ?? crypto.getRandomValues(new Uint32Array(4)).join("-");
    try {
      const reply = await this.#change("play", { command, requestId });
      this.#doubtfulPlays.delete(attempt);
      return reply;
    } catch (error) {
      if (error instanceof ServerError && error.code === ERROR_CODES.storageFailed)
        this.#doubtfulPlays.set(attempt, requestId);
      throw error;
    }
  };

  readonly resign = (): Promise<PlayReply> => this.#change("resign", {});

  readonly undo = (): Promise<PlayReply> => this.#change("undo", {});

  close(): void {
    if (this.snapshot.connection === "closed") return;
    this.#subscription.close();
    this.#closed();
  }

  #change(method: string, params: object): Promise<PlayReply> {
    return this.#socket.inputs.track(this.#send(method, params));
  }

  async #send(method: string, params: object): Promise<PlayReply> {
    if (this.snapshot.connection === "closed") throw this.snapshot.error ?? new ServerError("The client was closed.");
    const reply = await this.#socket.call<PlayReply>(method, { ...this.#options, ...params }, method !== "undo");
    await this.until(
      ({ view, revision, connection }) => connection === "closed" || (view && revision >= reply.revision),
    );
    return reply;
  }

  #dropped(): void {
    this.amend({ connection: this.snapshot.view ? "reconnecting" : "connecting" });
  }

  #closed(error?: Error): void {
    this.amend({ connection: "closed", error });
  }

  #failed(error: ServerError): "resume" | "give-up" {
    if (error.code === undefined || !this.#passingErrors.includes(error.code)) {
      this.#closed(error);
      return "give-up";
    }
    this.#dropped();
    this.amend({ connection: this.snapshot.connection, error });
    return "resume";
  }
}
