// This file is also the entry point `#line-coverage`. It imports no game, so that it can start before any is loaded.

import { type Profiler, Session } from "node:inspector";
import { isAbsolute } from "node:path";
import { fileURLToPath } from "node:url";
import type { ReachedCode } from "./unreached.ts";

/** Follows which code this thread runs, with V8's own counters. It sees only what is loaded after it is made. */
export class LineCoverage {
  readonly #session = new Session();
  readonly #byFile = new Map<string, ReachedCode & { readonly scriptId: string }>();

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
      if (Number(scriptId) > Number(this.#byFile.get(file)?.scriptId ?? -1)) {
        const source = this.#sourceOf(scriptId);
        this.#byFile.set(file, { file, scriptId, source, mask: new Uint8Array(source.length) });
      }
      const known = this.#byFile.get(file);
      if (known?.scriptId !== scriptId) continue;
      // Each take counts from the last. Outer ranges come first, so inner ones overwrite them.
      const ran = new Uint8Array(known.mask.length);
      for (const { ranges } of functions) {
        for (const { startOffset, endOffset, count } of ranges) ran.fill(Number(count > 0), startOffset, endOffset);
      }
      for (let index = 0; index < ran.length; index++) known.mask[index] |= ran[index];
    }
    return [...this.#byFile.values()].filter(({ file }) => isWanted(file));
  }

  #sourceOf(scriptId: string): string {
    this.#post("Debugger.enable");
    try {
      return this.#post<{ scriptSource: string }>("Debugger.getScriptSource", { scriptId }).scriptSource;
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
