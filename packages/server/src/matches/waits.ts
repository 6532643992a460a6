import { setMaxListeners } from "node:events";
import { counted } from "@turnlog/base";
import type { Viewer } from "@turnlog/engine";
import { MAX_WAITERS_PER_VIEWER } from "../limits.ts";
import { evicted, RpcError } from "../rpc/errors.ts";

/** What a caller waits for, and what it is then told. */
export interface Wait {
  readonly viewer: Viewer;
  readonly timeoutMs: number;
  /** Ends the wait early, as if its time were up. */
  readonly signal: AbortSignal | undefined;
  isEvicted(): boolean;
  isMet(): boolean;
  /** The answer once the wait is met. It is called within the match's turn. */
  answer(): Promise<object>;
  /** The answer once the time is up. */
  giveUp(): Promise<object>;
}

interface Waiter extends Wait {
  settle(answer: Promise<object>): void;
}

/** The `wait` calls under way at one match. */
export class Waits {
  readonly #waiters = new Set<Waiter>();

  get size(): number {
    return this.#waiters.size;
  }

  add(wait: Wait): Promise<object> {
    const { viewer, timeoutMs, signal } = wait;
    // Spectators may be many, so they have no allowance of their own.
    const others = viewer === "public" ? [] : [...this.#waiters].filter((other) => other.viewer === viewer);
    if (others.length >= MAX_WAITERS_PER_VIEWER) {
      const limit = counted(MAX_WAITERS_PER_VIEWER, "wait");
      throw new RpcError("limitExceeded", `At most ${limit} may be under way for one viewer of a match.`);
    }
    return new Promise((resolve) => {
      const settle = (answer: Promise<object>): void => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", giveUp);
        this.#waiters.delete(waiter);
        resolve(answer);
      };
      const giveUp = (): void => settle(wait.giveUp());
      const waiter = { ...wait, settle };
      const timer = setTimeout(giveUp, timeoutMs);
      // All the waits of one connection share its signal.
      if (signal) setMaxListeners(0, signal);
      signal?.addEventListener("abort", giveUp);
      this.#waiters.add(waiter);
    });
  }

  /** Answers those that are met, before any later step. A rule that throws here fails only those waits. */
  async answerMet(): Promise<void> {
    const answers = new Map<Viewer, Promise<object>>();
    for (const waiter of this.#waiters) if (waiter.isEvicted()) waiter.settle(Promise.reject(evicted()));
    for (const waiter of this.#waiters) {
      if (!waiter.isMet()) continue;
      const answer = answers.get(waiter.viewer) ?? waiter.answer();
      answers.set(waiter.viewer, answer);
      waiter.settle(answer);
      await answer.catch(() => {});
    }
  }

  failAll(error: RpcError): void {
    for (const waiter of this.#waiters) waiter.settle(Promise.reject(error));
  }
}
