// This file imports no game, so that it can start before any is loaded.

import { type Profiler, Session } from "node:inspector";
import { unlessItThrows } from "@turnlog/base";

/** For each script, by its URL, a 1 for each of its characters that has run. */
export type ReachedCode = Map<string, Uint8Array>;

/** Adds what has run of a script to what had before. */
export function addReached(sum: ReachedCode, url: string, mask: Uint8Array): void {
  const [shorter, longer] = [sum.get(url) ?? new Uint8Array(), mask].sort((a, b) => a.length - b.length);
  sum.set(
    url,
    longer.map((ran, at) => ran | shorter[at]),
  );
}

/** Follows which code this thread runs, with V8's own counters. It sees only what is loaded after it is made. */
export class LineCoverage {
  readonly #session = new Session();
  readonly #reached: ReachedCode = new Map();
  /** V8's number for the last copy of each script. */
  readonly #scriptIds = new Map<string, number>();

  /** Gives `undefined` where there is no inspector, as under Bun or Deno. */
  static start(): LineCoverage | undefined {
    return unlessItThrows(() => new LineCoverage());
  }

  private constructor() {
    this.#session.connect();
    this.#post("Profiler.enable");
    this.#post("Profiler.startPreciseCoverage", { callCount: true, detailed: true });
  }

  /** All that has run so far of the scripts whose URLs start so. Of one that was loaded twice, the last copy counts. */
  take(prefix: string): ReachedCode {
    const { result } = this.#post<Profiler.TakePreciseCoverageReturnType>("Profiler.takePreciseCoverage");
    for (const { url, scriptId, functions } of result.filter((script) => script.url.startsWith(prefix))) {
      const known = this.#scriptIds.get(url) ?? 0;
      if (Number(scriptId) < known) continue;
      if (Number(scriptId) > known) this.#reached.delete(url);
      this.#scriptIds.set(url, Number(scriptId));
      const ranges = functions.flatMap((part) => part.ranges);
      const mask = new Uint8Array(ranges.reduce((most, { endOffset }) => Math.max(most, endOffset), 0));
      // Outer ranges come first, so inner ones overwrite them. Each take counts from the one before.
      for (const { startOffset, endOffset, count } of ranges) mask.fill(Number(count > 0), startOffset, endOffset);
      addReached(this.#reached, url, mask);
    }
    return this.#reached;
  }

  // A session within the thread answers before `post` returns.
  #post<Reply extends object>(method: string, params: object = {}): Reply {
    let outcome: { error: Error | null; reply?: object } | undefined;
    this.#session.post(method, params, (error, reply) => {
      outcome = { error, reply };
    });
    if (!outcome?.reply) throw outcome?.error ?? new Error(`The inspector did not answer ${method}.`);
    return outcome.reply as Reply;
  }
}
