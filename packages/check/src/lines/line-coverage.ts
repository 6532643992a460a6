// This file imports no game, so that it can start before any is loaded.

import { type Profiler, Session } from "node:inspector";
import { unlessItThrows } from "@turnlog/base";
import type { ReachedCode } from "./unreached.ts";

/** Follows which code this thread runs, with V8's own counters. It sees only what is loaded after it is made. */
export class LineCoverage {
  readonly #session = new Session();
  readonly #byUrl = new Map<string, ReachedCode>();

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
  take(prefix: string): ReachedCode[] {
    const { result } = this.#post<Profiler.TakePreciseCoverageReturnType>("Profiler.takePreciseCoverage");
    for (const { url, scriptId, functions } of result.filter((script) => script.url.startsWith(prefix))) {
      const known = this.#byUrl.get(url);
      if (known && Number(scriptId) < Number(known.scriptId)) continue;
      const earlier = known?.scriptId === scriptId ? known.mask : [];
      const ranges = functions.flatMap((part) => part.ranges);
      const mask = new Uint8Array(ranges.reduce((most, { endOffset }) => Math.max(most, endOffset), earlier.length));
      // Outer ranges come first, so inner ones overwrite them. Each take counts from the one before.
      for (const { startOffset, endOffset, count } of ranges) mask.fill(Number(count > 0), startOffset, endOffset);
      for (let index = 0; index < earlier.length; index++) mask[index] |= earlier[index];
      this.#byUrl.set(url, { url, scriptId, mask });
    }
    return [...this.#byUrl.values()];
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
