// This file is also the entry point `#line-coverage`. It imports no game, so that it can start before any is loaded.

import { type Profiler, Session } from "node:inspector";
import { isAbsolute } from "node:path";
import { fileURLToPath } from "node:url";
import type { ReachedCode } from "./unreached.ts";

/** Follows which code this thread runs, with V8's own counters. It sees only what is loaded after it is made. */
export class LineCoverage {
  readonly #session = new Session();
  readonly #byFile = new Map<string, ReachedCode>();

  constructor() {
    this.#session.connect();
    this.#post("Profiler.enable");
    this.#post("Profiler.startPreciseCoverage", { callCount: true, detailed: true });
  }

  /** All that has run so far of some files. Of a file that was loaded more than once, only the last copy counts. */
  take(isWanted: (file: string) => boolean): ReachedCode[] {
    const { result } = this.#post<Profiler.TakePreciseCoverageReturnType>("Profiler.takePreciseCoverage");
    for (const { url, scriptId, functions } of result) {
      const file = url.startsWith("file:") ? fileURLToPath(url) : url;
      if (!isAbsolute(file) || !isWanted(file)) continue;
      const known = this.#byFile.get(file);
      if (known && Number(scriptId) < Number(known.scriptId)) continue;
      const earlier = known?.scriptId === scriptId ? known.mask : [];
      const ranges = functions.flatMap((part) => part.ranges);
      const mask = new Uint8Array(ranges.reduce((most, { endOffset }) => Math.max(most, endOffset), earlier.length));
      // Outer ranges come first, so inner ones overwrite them. Each take counts from the one before.
      for (const { startOffset, endOffset, count } of ranges) mask.fill(Number(count > 0), startOffset, endOffset);
      for (let index = 0; index < earlier.length; index++) mask[index] |= earlier[index];
      this.#byFile.set(file, { file, scriptId, mask, isAsOnDisk: url !== file });
    }
    return [...this.#byFile.values()].filter(({ file }) => isWanted(file));
  }

  /**
   * The texts that ran. That of a TypeScript file is not the user's, but has its lines. V8 then forgets the branches of
   * all that is loaded, so ask only after the last take of those.
   */
  sourcesOf(codes: readonly ReachedCode[]): string[] {
    this.#post("Debugger.enable");
    try {
      return codes.map(
        ({ scriptId }) => this.#post<{ scriptSource: string }>("Debugger.getScriptSource", { scriptId }).scriptSource,
      );
    } finally {
      this.#post("Debugger.disable");
    }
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
