import type { Caller } from "../matches/request-context.ts";
import { MARKER } from "../rpc/requests.ts";
import type { Endpoint } from "./endpoint.ts";

/** Both directions of a connection. */
export interface Wire {
  send(text: string): void;
  /** Called before a reply is sent, which notifications may follow at once. */
  beforeReply?(): void;
  /** Stops reading, until `resume`. */
  pause(): void;
  resume(): void;
}

/** A connection that lasts, and so can be sent notifications: stdio, or a WebSocket. */
export class Session {
  readonly #hangUp = new AbortController();
  readonly #caller: Caller;
  readonly #lateReplies = new Set<Promise<void>>();
  /** The notifications that a message causes follow its reply. */
  #held: string[] | undefined;
  #backlog: Promise<void> | undefined;

  constructor(
    private readonly server: Endpoint,
    identity: Pick<Caller, "trusted" | "token">,
    private readonly wire: Wire,
  ) {
    const notify = (text: string): void => void (this.#held ? this.#held.push(text) : wire.send(text));
    this.#caller = { ...identity, signal: this.#hangUp.signal, notify };
  }

  receive(message: Uint8Array): void {
    this.#answer(message, undefined);
  }

  /** Sends a reply of the transport's own, after those to the messages before it. */
  sendInTurn(reply: string): void {
    this.#answer(MARKER, reply);
  }

  /** Ends its waits and subscriptions, and resolves once every reply has been sent. */
  async end(): Promise<void> {
    this.#hangUp.abort();
    await Promise.all(this.#lateReplies);
  }

  #answer(message: string | Uint8Array, instead: string | undefined): void {
    const send = (text = instead): void => {
      if (text === undefined) return;
      this.wire.beforeReply?.();
      this.wire.send(text);
    };
    const held: string[] = [];
    this.#held = held;
    const reply = this.server.handle(message, this.#caller);
    this.#held = undefined;
    if (typeof reply === "object") {
      const sent: Promise<void> = reply.then((text) => {
        this.#lateReplies.delete(sent);
        send(text);
      });
      this.#lateReplies.add(sent);
    } else send(reply);
    for (const text of held) this.wire.send(text);
    this.#holdBack();
  }

  #holdBack(): void {
    const backlog = this.server.backlog?.();
    if (!backlog) return;
    this.wire.pause();
    if (backlog !== this.#backlog) backlog.then(this.wire.resume);
    this.#backlog = backlog;
  }
}
