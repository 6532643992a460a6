import { setMaxListeners } from "node:events";
import { counted } from "@turnlog/base";
import type { Viewer } from "@turnlog/engine";
import { MAX_SUBSCRIPTIONS, MAX_SUBSCRIPTIONS_PER_SEAT } from "../limits.ts";
import { RpcError } from "../rpc/errors.ts";
import { notification } from "../rpc/replies.ts";
import type { OpenMatch } from "./open-match.ts";

/** What a subscriber has asked for, and how far it has been told. It is plain data, so another process can go on. */
export interface Subscription {
  readonly match: string;
  readonly viewer: Viewer;
  readonly sentences: boolean;
  readonly seesSecrets: boolean;
  /** That of its last update. */
  revision: number | undefined;
  /** Who was connected, and how many seats had left, by that update, if it has had one. */
  connected?: string | undefined;
}

/** A connection that can be sent notifications. Its `signal` tells it from the others. */
export interface Subscriber {
  readonly signal: AbortSignal;
  notify(text: string): void;
  /** Takes the place of `notify` for an update, which brings a subscription to that revision and those connected. */
  update?(text: string, subscription: Subscription, revision: number, connected: string): void;
  /** Told of each subscription as it begins and ends. */
  track?(subscription: Subscription, isOpen: boolean): void;
}

interface Entry {
  readonly subscriber: Subscriber;
  readonly subscription: Subscription;
  readonly leave: () => void;
}

/** What subscriptions need of the registry. */
export interface UpdateSource {
  /** The notification that brings a subscriber up to date. */
  updateFor(open: OpenMatch, subscription: Subscription, connected: readonly number[]): object;
  explain(thrown: unknown, seesSecrets: boolean): RpcError;
  /** Called when a subscriber has hung up, which the others are to be told. */
  onHangUp(open: OpenMatch): void;
}

/** Who is subscribed to each match. */
export class Subscriptions {
  readonly #entries = new Map<OpenMatch, Set<Entry>>();
  #count = 0;

  constructor(private readonly source: UpdateSource) {}

  /** It takes the place of the connection's earlier one for that viewer. */
  add(open: OpenMatch, subscriber: Subscriber, subscription: Subscription): void {
    const { signal } = subscriber;
    const { viewer } = subscription;
    if (signal.aborted) return;
    this.remove(open, signal, viewer);
    const entries = this.#entries.get(open) ?? new Set();
    if (this.#count >= MAX_SUBSCRIPTIONS) throw tooMany(MAX_SUBSCRIPTIONS, "on the server");
    if (viewer !== "public" && this.#of(open, viewer).length >= MAX_SUBSCRIPTIONS_PER_SEAT) {
      throw tooMany(MAX_SUBSCRIPTIONS_PER_SEAT, "for one seat");
    }
    const hangUp = (): void => {
      entry.leave();
      if (typeof viewer === "number") this.source.onHangUp(open);
    };
    const leave = (): void => {
      signal.removeEventListener("abort", hangUp);
      entries.delete(entry);
      if (entries.size === 0) this.#entries.delete(open);
      this.#count--;
      subscriber.track?.(subscription, false);
    };
    const entry: Entry = { subscriber, subscription, leave };
    setMaxListeners(0, signal);
    signal.addEventListener("abort", hangUp);
    this.#entries.set(open, entries.add(entry));
    this.#count++;
    subscriber.track?.(subscription, true);
  }

  remove(open: OpenMatch, signal: AbortSignal | undefined, viewer: Viewer): void {
    for (const entry of this.#entries.get(open) ?? []) {
      if (entry.subscriber.signal === signal && entry.subscription.viewer === viewer) entry.leave();
    }
  }

  /** The seats that have a subscriber. */
  connected(open: OpenMatch): number[] {
    const seats: number[] = [];
    for (const { subscription } of this.#entries.get(open) ?? []) {
      const { viewer } = subscription;
      if (typeof viewer === "number" && !seats.includes(viewer)) seats.push(viewer);
    }
    return seats.sort((left, right) => left - right);
  }

  /** Sends an update to each subscriber that is behind. Those that want the same one share its text. */
  changed(open: OpenMatch): void {
    const entries = this.#entries.get(open);
    if (!entries) return;
    const seats = this.connected(open);
    const texts = new Map<string, string>();
    const { size } = entries;
    for (const entry of entries) {
      const { subscriber, subscription } = entry;
      try {
        const { revision, match } = open;
        // A seat that a bot stands in for is news, though it is no new revision.
        const connected = `${seats.join()} ${match.departures.length}`;
        if (subscription.revision === revision && subscription.connected === connected) continue;
        const key = `${subscription.viewer} ${subscription.revision} ${subscription.sentences}`;
        const text = texts.get(key) ?? notification("update", this.source.updateFor(open, subscription, seats));
        texts.set(key, text);
        subscription.revision = revision;
        subscription.connected = connected;
        if (subscriber.update) subscriber.update(text, subscription, revision, connected);
        else subscriber.notify(text);
      } catch (thrown) {
        this.#end(entry, this.source.explain(thrown, subscription.seesSecrets));
      }
    }
    // The others are told of a seat whose subscription has just failed.
    if (entries.size < size) this.changed(open);
  }

  /** Without a `reason` nothing is sent, as when the server stops: subscribers should come back to the next one. */
  dismiss(open: OpenMatch, reason: string | undefined): void {
    for (const entry of this.#entries.get(open) ?? []) {
      if (reason === undefined) entry.leave();
      else this.#end(entry, new RpcError("unknownMatch", reason));
    }
  }

  #of(open: OpenMatch, viewer: Viewer): Entry[] {
    return [...(this.#entries.get(open) ?? [])].filter(({ subscription }) => subscription.viewer === viewer);
  }

  #end({ subscriber, subscription, leave }: Entry, error: RpcError): void {
    leave();
    subscriber.notify(endedNotification(subscription, error));
  }
}

export function endedNotification({ match, viewer }: Subscription, { code, message }: RpcError): string {
  return notification("ended", { match, player: viewer, error: { code, message } });
}

function tooMany(limit: number, where: string): RpcError {
  return new RpcError("limitExceeded", `There may be at most ${counted(limit, "subscription")} ${where}.`);
}
