import type { MatchClient, Snapshot } from "./match-client.ts";
import type { Update } from "./protocol.ts";

/** What a client shows before its first update. */
export const NOTHING_YET: Snapshot = {
  connection: "connecting",
  player: undefined,
  view: undefined,
  revision: 0,
  step: 0,
  outcome: null,
  names: [],
  connected: [],
  active: [],
  legal: [],
  labels: [],
  events: [],
  sentences: [],
};

/** Holds the latest snapshot, and tells the listeners of each. */
export abstract class Publisher<Shown extends Snapshot> {
  abstract snapshot: Shown;
  readonly #listeners = new Set<(snapshot: Shown) => void>();

  // It is bound, because React's `useSyncExternalStore` calls it without its client.
  readonly subscribe = (listener: (snapshot: Shown) => void): (() => void) => {
    this.#listeners.add(listener);
    return () => void this.#listeners.delete(listener);
  };

  until(test: (snapshot: Shown) => unknown): Promise<Shown> {
    return new Promise((resolve, reject) => {
      const check = (snapshot: Shown): void => {
        try {
          if (test(snapshot)) resolve(snapshot);
          else if (snapshot.connection === "closed") reject(snapshot.error ?? new Error("The client was closed."));
          else return;
        } catch (error) {
          reject(error);
        }
        unsubscribe();
      };
      const unsubscribe = this.subscribe(check);
      check(this.snapshot);
    });
  }

  protected publish(snapshot: Shown): void {
    this.snapshot = snapshot;
    for (const listener of [...this.#listeners]) listener(snapshot);
  }
}

/** Folds updates into snapshots. */
export abstract class Snapshots extends Publisher<Snapshot> implements MatchClient {
  snapshot = NOTHING_YET;
  /** How many events there were after each step, from 0, which is where an undo cuts. */
  readonly #eventTotals = [0];

  abstract play: MatchClient["play"];
  abstract resign: MatchClient["resign"];
  abstract close(): void;

  protected apply({ from, eventCounts, events, sentences = [], labels = [], ...present }: Update): void {
    const before = this.snapshot;
    const totals = this.#eventTotals;
    totals.length = from + 1;
    const kept = before.events.slice(0, totals[from]);
    for (const count of eventCounts) totals.push(totals[totals.length - 1] + count);
    const log = { events: kept.concat(events), sentences: before.sentences.slice(0, from).concat(sentences) };
    const timing = present.timeLeftMs && { receivedAt: performance.now() };
    this.publish({ ...present, ...log, ...timing, labels, connection: "open" });
  }

  protected amend(change: Pick<Snapshot, "connection" | "error">): void {
    if (this.snapshot.connection !== "closed") this.publish({ ...this.snapshot, ...change });
  }
}
