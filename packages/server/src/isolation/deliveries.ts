import type { Dispatcher } from "../dispatcher.ts";
import { endedNotification, type Subscriber } from "../matches/subscriptions.ts";
import { explain } from "../rpc/explain.ts";
import { type Request, readRequests } from "../rpc/requests.ts";
import { answerEach, type Reply } from "../rpc/respond.ts";
import { type Delivery, type Order, requestJob, type TrackedSubscription } from "./protocol.ts";
import type { Reporter } from "./reporter.ts";

interface Connection extends Required<Subscriber> {
  readonly hangUp: AbortController;
}

/** Stands in, in the rules' process, for the callers whose connections the supervisor holds. */
export class Deliveries {
  readonly #connections = new Map<number, Connection>();
  /** For each message without a connection that is still waiting. */
  readonly #hangUps = new Map<number, AbortController>();

  constructor(
    private readonly dispatcher: Dispatcher,
    private readonly reporter: Reporter,
  ) {}

  /** Each request's reply is sent before the next begins, so none is run twice if a later one ends the process. */
  answer({ message, trusted, token, connection: id, answered }: Delivery, bytes: Buffer): void {
    const connection = id === undefined ? undefined : this.#connection(id);
    const hangUp = connection?.hangUp ?? new AbortController();
    const caller = { trusted, token, signal: hangUp.signal, notify: connection?.notify, subscriber: connection };
    const requests = readRequests(bytes);
    const of = Array.isArray(requests) ? requests.length : undefined;
    const start = (request: Request, index: number): Reply => {
      if (answered?.includes(index)) return undefined;
      const send = (text: string | undefined): void => this.reporter.answer({ message, index, of }, text);
      const reply = this.reporter.answering(requestJob(message, index), (job) =>
        this.dispatcher.answer(request, caller, job),
      );
      if (typeof reply === "object") reply.then(send);
      else send(reply);
      this.dispatcher.registry.announce();
      return reply;
    };
    const replies = Array.isArray(requests) ? answerEach(requests, start) : [start(requests, 0)];
    if (connection || replies.every((reply) => typeof reply !== "object")) return;
    this.#hangUps.set(message, hangUp);
    Promise.all(replies).then(() => this.#hangUps.delete(message));
  }

  hangUp(caller: Extract<Order, { hangUp: unknown }>["hangUp"]): void {
    if ("message" in caller) this.#hangUps.get(caller.message)?.abort();
    else {
      this.#connections.get(caller.connection)?.hangUp.abort();
      this.#connections.delete(caller.connection);
    }
  }

  /** Goes on with the subscriptions of an earlier process. All are added before any is told who is connected. */
  resubscribe(subscriptions: readonly TrackedSubscription[]): void {
    const { registry } = this.dispatcher;
    for (const { connection: id, subscription } of subscriptions) {
      const connection = this.#connection(id);
      try {
        const open = registry.find(subscription.match);
        this.reporter.begin(`read ${open.id}`);
        open.load();
        registry.subscriptions.add(open, connection, subscription);
        registry.touch(open);
      } catch (thrown) {
        connection.track(subscription, false);
        connection.notify(
          endedNotification(subscription, explain(thrown, subscription.seesSecrets, this.reporter.warn)),
        );
      }
    }
    registry.announce();
  }

  #connection(id: number): Connection {
    const known = this.#connections.get(id);
    if (known) return known;
    const hangUp = new AbortController();
    const connection: Connection = {
      hangUp,
      signal: hangUp.signal,
      notify: (text) => this.reporter.post({ notify: id }, text),
      update: (text, { match, viewer }, revision, connected) =>
        this.reporter.post({ update: [id, match, viewer, revision, connected] }, text),
      track: (subscription, isOpen) => this.reporter.post({ track: { connection: id, subscription }, isOpen }),
    };
    this.#connections.set(id, connection);
    return connection;
  }
}
