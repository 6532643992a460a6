import type { Tagged, Viewer } from "@turnlog/engine";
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
}

/** A match on a server. */
export class RemoteMatch extends Snapshots {
  readonly #socket: RpcSocket;
  readonly #options: JoinOptions;
  readonly #subscription: MatchFollower;

  constructor(socket: RpcSocket, { match, token, player }: JoinOptions) {
    super();
    this.#socket = socket;
    this.#options = { match, token, player };
    const subject = { ...this.#options, sentences: true };
    this.#subscription = new MatchFollower(socket, subject, {
      onUpdate: (update) => this.apply(update),
      onError: (error) => this.#failed(error),
      onDrop: () => this.#dropped(),
      onClose: (error) => this.#closed(error),
    });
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
    this.#subscription.close();
    this.#closed();
  }

  #dropped(): void {
    this.amend({ connection: this.snapshot.view ? "reconnecting" : "connecting" });
  }

  #closed(error?: Error): void {
    this.amend({ connection: "closed", error });
  }

  #failed(error: ServerError): "resume" | "give-up" {
    if (error.code === undefined || !PASSING_ERRORS.includes(error.code)) {
      this.#closed(error);
      return "give-up";
    }
    this.#dropped();
    this.amend({ connection: this.snapshot.connection, error });
    return "resume";
  }
}
