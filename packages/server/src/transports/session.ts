import { MAX_QUEUED_BYTES } from "../limits.ts";
import type { Caller } from "../matches/request-context.ts";
import { MARKER } from "../rpc/requests.ts";
import type { GameServer } from "../server.ts";

/** Both directions of a connection. */
export interface Wire {
  send(text: string): void;
  /** Stops reading, until `resume`. */
  pause(): void;
  resume(): void;
}

/** A connection that lasts, and so can be sent notifications: stdio, or a WebSocket. */
export class Session {
  readonly #hangUp = new AbortController();
  readonly #caller: Caller;
  readonly #replies = new Set<Promise<unknown>>();
  #queuedBytes = 0;

  constructor(
    private readonly server: GameServer,
    identity: Pick<Caller, "trusted" | "token" | "address">,
    private readonly wire: Wire,
  ) {
    this.#caller = { ...identity, signal: this.#hangUp.signal, notify: wire.send };
  }

  receive(message: Uint8Array): void {
    const { length } = message;
    this.#queuedBytes += length;
    if (this.#queuedBytes > MAX_QUEUED_BYTES) this.wire.pause();
    const onRun = (): void => {
      const wasFull = this.#queuedBytes > MAX_QUEUED_BYTES;
      this.#queuedBytes -= length;
      if (wasFull && this.#queuedBytes <= MAX_QUEUED_BYTES) this.wire.resume();
    };
    this.#send(this.server.handle(message, this.#caller, onRun));
  }

  /** Sends a trusted caller a reply of the transport's own, after those to the messages before it. */
  sendInTurn(reply: string): void {
    this.#send(this.server.handle(MARKER, this.#caller).then(() => reply));
  }

  /** Ends its waits and subscriptions, and resolves once every reply has been sent. */
  async end(): Promise<void> {
    // The messages of a trusted caller all run first, with the updates that they cause.
    if (this.#caller.trusted) await this.server.handle(MARKER, this.#caller);
    this.#hangUp.abort();
    await Promise.all(this.#replies);
  }

  #send(reply: Promise<string | undefined>): void {
    const sent: Promise<void> = reply.then((text) => {
      this.#replies.delete(sent);
      if (text !== undefined) this.wire.send(text);
    });
    this.#replies.add(sent);
  }
}
