import { setMaxListeners } from "node:events";
import { counted } from "@turnlog/base";
import type { Viewer } from "@turnlog/engine";
import { MAX_WAITERS, MAX_WAITERS_PER_VIEWER } from "../limits.ts";
import { RpcError } from "../rpc/errors.ts";
import type { OpenMatch } from "./open-match.ts";

/** What a caller waits for, and what it is then told. */
export interface Wait {
  /** Whose allowance the wait counts against. Spectators, who may be many, have none of their own. */
  readonly viewer: Viewer | undefined;
  readonly timeoutMs: number;
  /** Ends the wait early, as if its time were up. */
  readonly signal: AbortSignal | undefined;
  isMet(): boolean;
  answer(timedOut: boolean): object;
}

interface Waiter {
  readonly viewer: Viewer | undefined;
  check(): void;
  fail(error: unknown): void;
}

/** The `wait` calls under way. */
export class Waits {
  readonly #waiters = new WeakMap<OpenMatch, Set<Waiter>>();
  #count = 0;

  /** The answer at once if there is no need to wait. It is made the moment that the wait is over, before any later step. */
  add(open: OpenMatch, wait: Wait): object | Promise<object> {
    if (wait.isMet()) return wait.answer(false);
    if (wait.timeoutMs === 0 || wait.signal?.aborted) return wait.answer(true);
    const waiters = this.#waiters.get(open) ?? new Set();
    this.#waiters.set(open, waiters);
    if (this.#count >= MAX_WAITERS) throw tooMany(MAX_WAITERS, "on the server");
    const others = wait.viewer === undefined ? [] : [...waiters].filter(({ viewer }) => viewer === wait.viewer);
    if (others.length >= MAX_WAITERS_PER_VIEWER) {
      throw tooMany(MAX_WAITERS_PER_VIEWER, "for one viewer of a match");
    }
    return this.#admit(waiters, wait);
  }

  /** Answers those whose wait a change has ended. */
  changed(open: OpenMatch): void {
    for (const waiter of this.#waiters.get(open) ?? []) waiter.check();
  }

  dismiss(open: OpenMatch, reason: string): void {
    for (const waiter of this.#waiters.get(open) ?? []) waiter.fail(new RpcError("unknownMatch", reason));
  }

  #admit(waiters: Set<Waiter>, { viewer, timeoutMs, signal, isMet, answer }: Wait): Promise<object> {
    return new Promise((resolve, reject) => {
      const leave = (): void => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", giveUp);
        waiters.delete(waiter);
        this.#count--;
      };
      const fail = (error: unknown): void => {
        reject(error);
        leave();
      };
      // A rule that throws here fails this wait, and not the request that woke it.
      const settle = (timedOut: boolean): void => {
        try {
          if (!timedOut && !isMet()) return;
          resolve(answer(timedOut));
          leave();
        } catch (error) {
          fail(error);
        }
      };
      const giveUp = (): void => settle(true);
      const waiter: Waiter = { viewer, fail, check: () => settle(false) };
      const timer = setTimeout(giveUp, timeoutMs);
      // All the waits of one connection share its signal.
      if (signal) setMaxListeners(MAX_WAITERS, signal);
      signal?.addEventListener("abort", giveUp);
      waiters.add(waiter);
      this.#count++;
    });
  }
}

function tooMany(limit: number, where: string): RpcError {
  return new RpcError("limitExceeded", `At most ${counted(limit, "wait")} may be under way ${where}.`);
}
