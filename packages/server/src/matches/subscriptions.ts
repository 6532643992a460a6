import { setMaxListeners } from "node:events";
import { counted } from "@turnlog/base";
import type { Viewer } from "@turnlog/engine";
import { MAX_SUBSCRIPTIONS_PER_SEAT } from "../limits.ts";
import { evicted, RpcError } from "../rpc/errors.ts";
import { notification } from "../rpc/replies.ts";
import * as questions from "../rules/questions.ts";
import { deadlinesOf } from "./clocks.ts";
import type { HostedMatch } from "./hosted-match.ts";

/** A connection's wish to hear of a match as one viewer. */
export interface Subscription {
  readonly viewer: Viewer;
  readonly sentences: boolean;
  readonly patches: boolean;
  /** The revision that it has, if it has any. */
  revision: number | undefined;
  /** Tells its connection from the others. */
  readonly signal: AbortSignal;
  notify(text: string): void;
  isEvicted(): boolean;
  /** What this caller may be told of a failure. */
  explain(thrown: unknown): RpcError;
  /** Called once it has ended, for whatever reason. */
  onEnd(): void;
}

interface Entry extends Subscription {
  /** What its last update said besides the revision, and under which edition of the rules. */
  told?: { readonly stamp: string; readonly edition: string | undefined };
  end(): void;
}

/** Who is subscribed to one match on this server. */
export class Subscriptions {
  readonly #entries = new Set<Entry>();

  constructor(private readonly hosted: HostedMatch) {}

  get size(): number {
    return this.#entries.size;
  }

  /** The seats that have a subscriber on this server. */
  get seats(): number[] {
    const viewers = new Set(Array.from(this.#entries, ({ viewer }) => viewer));
    return [...viewers].filter((viewer) => typeof viewer === "number").sort((left, right) => left - right);
  }

  /** It takes the place of the connection's earlier one for that viewer. */
  add(subscription: Subscription): void {
    const { signal, viewer } = subscription;
    this.remove(signal, viewer);
    const others = viewer === "public" ? [] : [...this.#entries].filter((entry) => entry.viewer === viewer);
    if (others.length >= MAX_SUBSCRIPTIONS_PER_SEAT) {
      const limit = counted(MAX_SUBSCRIPTIONS_PER_SEAT, "subscription");
      throw new RpcError("limitExceeded", `There may be at most ${limit} for one seat.`);
    }
    const end = (): void => {
      if (!this.#entries.delete(entry)) return;
      signal.removeEventListener("abort", end);
      this.hosted.hasNews = true;
      subscription.onEnd();
    };
    const entry: Entry = { ...subscription, end };
    setMaxListeners(0, signal);
    signal.addEventListener("abort", end);
    this.#entries.add(entry);
    this.hosted.hasNews = true;
  }

  remove(signal: AbortSignal | undefined, viewer: Viewer): void {
    for (const entry of this.#entries) if (entry.signal === signal && entry.viewer === viewer) entry.end();
  }

  /** Sends an update to each subscriber that is behind. Those that want the same one share its text. */
  async update(now: number): Promise<void> {
    const { hosted } = this;
    const { id, log, edition } = hosted;
    const { bots, seating } = log.head.settings;
    for (const entry of this.#entries) if (entry.isEvicted()) this.#fail(entry, evicted());
    const connected = [...new Set([...this.seats, ...hosted.connectedElsewhere])].sort((left, right) => left - right);
    const emptySeats = seating?.invitations.flatMap(({ seat, takenBy }) => (takenBy ? [] : seat));
    const reinvitedSeats = seating?.invitations.flatMap(({ seat, formerHolders }) => (formerHolders ? seat : []));
    const hasRematch = seating && seating.rematch !== undefined;
    const company = { match: id, connected, bots, emptySeats, reinvitedSeats, hasRematch };
    const texts = new Map<string, Promise<string>>();
    // The seats that have to act are waiting for this, so they hear first.
    const isActive = ({ viewer }: Entry): number => Number(log.head.status.active.some((seat) => seat === viewer));
    for (const entry of [...this.#entries].sort((left, right) => isActive(right) - isActive(left))) {
      const { viewer, sentences, told } = entry;
      const seen = log.revisions.of(viewer);
      const head = log.headSeenBy(viewer);
      const stamp = JSON.stringify([company, head.clocks?.since]);
      if (entry.revision === seen.revision && told?.stamp === stamp && told.edition === edition) continue;
      // New rules may have other words for the steps so far.
      const isReworded = sentences && told !== undefined && told.edition !== edition;
      const from = entry.revision === undefined || isReworded ? 0 : seen.standingSince(entry.revision);
      const patchFrom = entry.patches && told?.edition === edition ? entry.revision : undefined;
      const timeLeftMs = head.clocks && deadlinesOf(head).map((at) => (at === null ? null : Math.max(0, at - now)));
      const fields = {
        ...company,
        timeLeftMs,
        bankMs: head.settings.timeLimit?.bankMs ? head.clocks?.banks : undefined,
      };
      const params = { viewer, from, sentences, patches: entry.patches, patchFrom };
      const key = JSON.stringify(params);
      const text = texts.get(key) ?? hosted.ask(questions.update, { ...params, fields }).then(({ result }) => result);
      texts.set(key, text);
      try {
        const update = notification("update", await text);
        if (!this.#entries.has(entry)) continue;
        entry.revision = seen.revision;
        entry.told = { stamp, edition };
        entry.notify(update);
      } catch (thrown) {
        this.#fail(entry, entry.explain(thrown));
      }
    }
  }

  /** Without an `error` nothing is sent, as when the server stops: subscribers should come back to the next one. */
  endAll(error: RpcError | undefined): void {
    for (const entry of this.#entries) {
      if (error) this.#fail(entry, error);
      else entry.end();
    }
  }

  #fail(entry: Entry, { code, message }: RpcError): void {
    entry.end();
    entry.notify(notification("ended", { match: this.hosted.id, player: entry.viewer, error: { code, message } }));
  }
}
