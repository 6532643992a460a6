import { setMaxListeners } from "node:events";
import type { Viewer } from "turnlog";
import { counted } from "#engine";
import { MAX_WAITERS, MAX_WAITERS_PER_VIEWER } from "../limits.ts";
import { RpcError } from "../rpc/errors.ts";
import type { OpenMatch } from "./open-match.ts";

/** What a caller waits for, and what it is then told. */
export interface Wish {
  /** Whose allowance the wait counts against. */
  readonly viewer: Viewer;
  readonly timeoutMs: number;
  /** Ends the wait early, as if its time were up. */
  readonly signal: AbortSignal | undefined;
  isMet(): boolean;
  answer(timedOut: boolean): object;
}

interface Waiter {
  readonly viewer: Viewer;
  check(): void;
  fail(error: unknown): void;
}

/** The `wait` calls under way. */
export class WaitingRoom {
  readonly #waiters = new WeakMap<OpenMatch, Set<Waiter>>();
  #count = 0;

  /** The answer at once if there is no need to wait. It is made the moment that the wish is met, before any later step. */
  wait(open: OpenMatch, wish: Wish): object | Promise<object> {
    if (wish.isMet()) return wish.answer(false);
    if (wish.timeoutMs === 0 || wish.signal?.aborted) return wish.answer(true);
    const waiters = this.#waiters.get(open) ?? new Set();
    this.#waiters.set(open, waiters);
    if (this.#count >= MAX_WAITERS) throw tooMany(MAX_WAITERS, "on the server");
    if ([...waiters].filter(({ viewer }) => viewer === wish.viewer).length >= MAX_WAITERS_PER_VIEWER) {
      throw tooMany(MAX_WAITERS_PER_VIEWER, "for one viewer of a match");
    }
    return this.#admit(waiters, wish);
  }

  /** Answers those whose wish a change has met. */
  wake(open: OpenMatch): void {
    for (const waiter of this.#waiters.get(open) ?? []) waiter.check();
  }

  dismiss(open: OpenMatch, reason: string): void {
    for (const waiter of this.#waiters.get(open) ?? []) waiter.fail(new RpcError("unknownMatch", reason));
  }

  #admit(waiters: Set<Waiter>, { viewer, timeoutMs, signal, isMet, answer }: Wish): Promise<object> {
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
