import type { Caller } from "../matches/request-context.ts";
import type { Subscription } from "../matches/subscriptions.ts";
import { RpcError } from "../rpc/errors.ts";
import { batchReply, errorReply } from "../rpc/replies.ts";
import { MARKER, readRequests } from "../rpc/requests.ts";
import { type Answer, type Delivery, FIRST_MESSAGE, type Order, type TrackedSubscription } from "./protocol.ts";

/** A message that has not been answered in full. */
interface Pending {
  readonly delivery: Delivery;
  readonly signal: AbortSignal | undefined;
  readonly replies: Map<number, string | undefined>;
  finish(reply: string | undefined): void;
}

interface Connection {
  readonly signal: AbortSignal;
  notify(text: string): void;
  readonly subscriptions: Map<string, Subscription>;
}

/** What the supervisor owes its callers: replies and updates. It outlasts the process that is to give them. */
export class Callers {
  readonly #pending = new Map<number, Pending>();
  readonly #connections = new Map<number, Connection>();
  readonly #ids = new WeakMap<AbortSignal, number>();
  #nextMessage = FIRST_MESSAGE;
  #nextConnection = 0;

  constructor(private readonly send: (order: Order) => void) {}

  /** Whether any message has yet to be answered. */
  get isOwing(): boolean {
    return this.#pending.size > 0;
  }

  deliver(message: string | Uint8Array, caller: Caller): Promise<string | undefined> {
    const { trusted, token, signal } = caller;
    const connection = this.#connectionOf(caller);
    const bytes = Buffer.from(message).toString("latin1");
    const delivery = { message: this.#nextMessage++, bytes, trusted, token, connection };
    const hangUp = (): void => this.send({ hangUp: hangUpOf(delivery) });
    return new Promise((resolve) => {
      const finish = (reply: string | undefined): void => {
        if (connection === undefined) signal?.removeEventListener("abort", hangUp);
        this.#pending.delete(delivery.message);
        resolve(reply);
      };
      this.#pending.set(delivery.message, { delivery, signal, replies: new Map(), finish });
      this.send(delivery);
      if (signal?.aborted) hangUp();
      else if (connection === undefined) signal?.addEventListener("abort", hangUp);
    });
  }

  /** The orders that have a new process go on where the last one stopped. */
  *unfinished(): Generator<Order> {
    for (const { delivery, replies } of this.#pending.values()) {
      yield { ...delivery, answered: [...replies.keys()] };
    }
    for (const { delivery, signal } of this.#pending.values())
      if (signal?.aborted) yield { hangUp: hangUpOf(delivery) };
  }

  subscriptions(): TrackedSubscription[] {
    return [...this.#connections].flatMap(([connection, { signal, subscriptions }]) =>
      Array.from(signal.aborted ? [] : subscriptions.values(), (subscription) => ({ connection, subscription })),
    );
  }

  /** Has the next process send every subscriber an update, though its match has not changed. */
  outdateSubscriptions(): void {
    for (const { connection, subscription } of this.subscriptions()) {
      this.track({ connection, subscription: { ...subscription, connected: undefined } }, true);
    }
  }

  answer({ message, index, of, reply }: Answer): void {
    const pending = this.#pending.get(message);
    if (!pending || pending.replies.set(index, reply).size < (of ?? 1)) return;
    pending.finish(
      of === undefined ? reply : batchReply(Array.from({ length: of }, (_, at) => pending.replies.get(at))),
    );
  }

  /** Replies reach their transport through a promise, and a notification must not overtake one. */
  notify(connection: number, text: string): void {
    const notify = this.#connections.get(connection)?.notify;
    if (notify) queueMicrotask(() => notify(text));
  }

  track({ connection, subscription }: TrackedSubscription, isOpen: boolean): void {
    const subscriptions = this.#connections.get(connection)?.subscriptions;
    const key = `${subscription.match} ${subscription.viewer}`;
    if (isOpen) subscriptions?.set(key, subscription);
    else subscriptions?.delete(key);
  }

  /** Answers every request that is still open with an error. */
  failAll(reason: string): void {
    const error = new RpcError("internalError", reason);
    for (const { delivery, replies } of this.#pending.values()) {
      const requests = readRequests(Buffer.from(delivery.bytes, "latin1"));
      const of = Array.isArray(requests) ? requests.length : undefined;
      for (const [index, { id }] of [requests].flat().entries()) {
        if (!replies.has(index))
          this.answer({ message: delivery.message, index, of, reply: id && errorReply(error, id) });
      }
    }
  }

  #connectionOf({ signal, notify }: Caller): number | undefined {
    if (!signal || !notify) return undefined;
    const known = this.#ids.get(signal);
    if (known !== undefined || signal.aborted) return known;
    const connection = this.#nextConnection++;
    this.#ids.set(signal, connection);
    this.#connections.set(connection, { signal, notify, subscriptions: new Map() });
    signal.addEventListener("abort", () => {
      this.send({ hangUp: { connection } });
      // Updates that its last messages cause are still on their way, and stdio still has an output for them.
      this.deliver(MARKER, {}).then(() => this.#connections.delete(connection));
    });
    return connection;
  }
}

function hangUpOf({ message, connection }: Delivery): Extract<Order, { hangUp: unknown }>["hangUp"] {
  return connection === undefined ? { message } : { connection };
}
