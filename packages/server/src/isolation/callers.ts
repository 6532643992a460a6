import type { Viewer } from "@turnlog/engine";
import type { Caller } from "../matches/request-context.ts";
import type { Subscription } from "../matches/subscriptions.ts";
import { RpcError } from "../rpc/errors.ts";
import { batchReply, errorReply } from "../rpc/replies.ts";
import { MARKER, readRequests } from "../rpc/requests.ts";
import {
  type Answer,
  type Delivery,
  FIRST_MESSAGE,
  type Order,
  type SentUpdate,
  type TrackedSubscription,
} from "./protocol.ts";

/** Its `then` is several times as quick as `queueMicrotask`. */
const SETTLED = Promise.resolve();

/** A message that has not been answered in full. */
interface Pending {
  readonly delivery: Delivery;
  readonly bytes: Buffer;
  readonly signal: AbortSignal | undefined;
  /** Those of a batch, so far. */
  replies?: Map<number, string | undefined>;
  finish(reply: string | undefined): void;
}

interface Connection {
  readonly signal: AbortSignal;
  notify(text: string): void;
  readonly subscriptions: Map<string, Subscription>;
  /** Whether a reply is on its way to the transport. */
  isReplying: boolean;
}

/** What the supervisor owes its callers: replies and updates. It outlasts the process that is to give them. */
export class Callers {
  readonly #pending = new Map<number, Pending>();
  readonly #connections = new Map<number, Connection>();
  readonly #ids = new WeakMap<AbortSignal, number>();
  #nextMessage = FIRST_MESSAGE;
  #nextConnection = 0;

  constructor(private readonly send: (order: Order, text?: Buffer) => void) {}

  /** Whether any message has yet to be answered. */
  get isOwing(): boolean {
    return this.#pending.size > 0;
  }

  deliver(message: string | Uint8Array, caller: Caller): Promise<string | undefined> {
    const { trusted, token, signal } = caller;
    const connection = this.#connectionOf(caller);
    const bytes = Buffer.isBuffer(message) ? message : Buffer.from(message);
    const delivery = { message: this.#nextMessage++, trusted, token, connection };
    const hangUp = (): void => this.send({ hangUp: hangUpOf(delivery) });
    return new Promise((resolve) => {
      const finish = (reply: string | undefined): void => {
        if (connection === undefined) signal?.removeEventListener("abort", hangUp);
        this.#pending.delete(delivery.message);
        resolve(reply);
        if (connection !== undefined) this.#holdNotifications(connection);
      };
      this.#pending.set(delivery.message, { delivery, bytes, signal, finish });
      this.send(delivery, bytes);
      if (signal?.aborted) hangUp();
      else if (connection === undefined) signal?.addEventListener("abort", hangUp);
    });
  }

  /** The orders that have a new process go on where the last one stopped. */
  *unfinished(): Generator<[Order, Buffer?]> {
    for (const { delivery, bytes, replies } of this.#pending.values()) {
      yield [{ ...delivery, answered: replies && [...replies.keys()] }, bytes];
    }
    for (const { delivery, signal } of this.#pending.values())
      if (signal?.aborted) yield [{ hangUp: hangUpOf(delivery) }];
  }

  subscriptions(): TrackedSubscription[] {
    return [...this.#connections].flatMap(([connection, { signal, subscriptions }]) =>
      Array.from(signal.aborted ? [] : subscriptions.values(), (subscription) => ({ connection, subscription })),
    );
  }

  /** Has the next process send every subscriber an update, though its match has not changed. */
  outdateSubscriptions(): void {
    for (const { subscription } of this.subscriptions()) subscription.connected = undefined;
  }

  answer({ message, index, of }: Answer, reply: string | undefined): void {
    const pending = this.#pending.get(message);
    if (pending && of !== undefined) {
      const replies = (pending.replies ?? new Map()).set(index, reply);
      pending.replies = replies;
      if (replies.size === of) pending.finish(batchReply(Array.from({ length: of }, (_, at) => replies.get(at))));
    } else pending?.finish(reply);
  }

  notify(id: number, text: string): void {
    const connection = this.#connections.get(id);
    if (connection?.isReplying) SETTLED.then(() => connection.notify(text));
    else connection?.notify(text);
  }

  update([id, match, viewer, revision, connected]: SentUpdate, text: string): void {
    this.notify(id, text);
    const subscription = this.#connections.get(id)?.subscriptions.get(keyOf(match, viewer));
    if (!subscription) return;
    subscription.revision = revision;
    subscription.connected = connected;
  }

  track({ connection, subscription }: TrackedSubscription, isOpen: boolean): void {
    const subscriptions = this.#connections.get(connection)?.subscriptions;
    const key = keyOf(subscription.match, subscription.viewer);
    if (isOpen) subscriptions?.set(key, subscription);
    else subscriptions?.delete(key);
  }

  /** Answers every request that is still open with an error. */
  failAll(reason: string): void {
    const error = new RpcError("internalError", reason);
    for (const { delivery, bytes, replies } of this.#pending.values()) {
      const requests = readRequests(bytes);
      const of = Array.isArray(requests) ? requests.length : undefined;
      for (const [index, { id }] of [requests].flat().entries()) {
        if (!replies?.has(index)) this.answer({ message: delivery.message, index, of }, id && errorReply(error, id));
      }
    }
  }

  /** Replies reach their transport through a promise, and a notification must not overtake one. */
  #holdNotifications(id: number): void {
    const connection = this.#connections.get(id);
    if (!connection || connection.isReplying) return;
    connection.isReplying = true;
    SETTLED.then(() => {
      connection.isReplying = false;
    });
  }

  #connectionOf({ signal, notify }: Caller): number | undefined {
    if (!signal || !notify) return undefined;
    const known = this.#ids.get(signal);
    if (known !== undefined || signal.aborted) return known;
    const connection = this.#nextConnection++;
    this.#ids.set(signal, connection);
    this.#connections.set(connection, { signal, notify, subscriptions: new Map(), isReplying: false });
    signal.addEventListener("abort", () => {
      this.send({ hangUp: { connection } });
      // Updates that its last messages cause are still on their way, and stdio still has an output for them.
      this.deliver(MARKER, {}).then(() => this.#connections.delete(connection));
    });
    return connection;
  }
}

function keyOf(match: string, viewer: Viewer): string {
  return `${match} ${viewer}`;
}

function hangUpOf({ message, connection }: Delivery): Extract<Order, { hangUp: unknown }>["hangUp"] {
  return connection === undefined ? { message } : { connection };
}
