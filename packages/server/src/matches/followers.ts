import { setMaxListeners } from "node:events";
import { counted } from "@turnlog/base";
import type { Viewer } from "@turnlog/engine";
import { MAX_FOLLOWERS, MAX_FOLLOWERS_PER_SEAT } from "../limits.ts";
import { RpcError } from "../rpc/errors.ts";
import type { Question } from "../rules/question.ts";

/** A `wait` or a subscription. */
export interface Follower {
  readonly kind: keyof typeof MAX_FOLLOWERS;
  readonly viewer: Viewer;
  /** That of its connection. */
  readonly signal: AbortSignal | undefined;
  /** Tells it what it has not heard yet, if there is anything. */
  tell(round: Round): Promise<void>;
  /** It is removed before either of these is called. */
  fail(thrown: unknown): void;
  hangUp(): void;
}

/** What the followers who are told at one time share. */
export interface Round {
  readonly now: number;
  /** The seats that have a subscriber, on any server. */
  readonly connected: readonly number[];
  ask<Params, Result>(question: Question<Params, Result>, params: Params): Promise<Result>;
}

/** How many of each kind there are, at all matches together. */
export type FollowerCounts = Record<Follower["kind"], number>;

/** Those who follow one match on this server. */
export class Followers {
  /** Each with its listener for the end of its connection. */
  readonly #all = new Map<Follower, () => void>();

  constructor(private readonly counts: FollowerCounts) {}

  get size(): number {
    return this.#all.size;
  }

  of(kind: Follower["kind"]): Follower[] {
    return [...this.#all.keys()].filter((follower) => follower.kind === kind);
  }

  /** The seats that have a subscriber on this server. */
  get seats(): number[] {
    return [...new Set(this.of("subscription").flatMap(({ viewer }) => (typeof viewer === "number" ? viewer : [])))];
  }

  add(follower: Follower): void {
    const { kind, viewer, signal } = follower;
    const { counts } = this;
    if (counts[kind] >= MAX_FOLLOWERS[kind]) throw tooMany(`${counted(MAX_FOLLOWERS[kind], kind)} on the server`);
    if (viewer !== "public" && this.of(kind).filter((one) => one.viewer === viewer).length >= MAX_FOLLOWERS_PER_SEAT)
      throw tooMany(`${counted(MAX_FOLLOWERS_PER_SEAT, kind)} for one seat`);
    const onAbort = (): unknown => this.remove(follower) && follower.hangUp();
    // All that one connection follows shares its signal.
    if (signal) setMaxListeners(0, signal);
    signal?.addEventListener("abort", onAbort);
    this.#all.set(follower, onAbort);
    counts[kind]++;
  }

  /** Says whether it was still there. */
  remove(follower: Follower): boolean {
    const onAbort = this.#all.get(follower);
    if (!onAbort) return false;
    follower.signal?.removeEventListener("abort", onAbort);
    this.counts[follower.kind]--;
    return this.#all.delete(follower);
  }

  /** Brings all of one kind up to date. The rules are asked once for all who want the same, and fail only those. */
  async tell(kind: Follower["kind"], active: readonly number[], given: Round): Promise<void> {
    const answers = new Map<string, Promise<unknown>>();
    function ask<Params, Result>(question: Question<Params, Result>, params: Params): Promise<Result>;
    function ask(question: Question<unknown>, params: unknown): Promise<unknown> {
      const key = JSON.stringify(params);
      const answer = answers.get(key) ?? given.ask(question, params);
      answers.set(key, answer);
      return answer;
    }
    const round = { ...given, ask };
    // The seats that have to act are waiting for this, so they hear first.
    const isActive = ({ viewer }: Follower): number => Number(active.some((seat) => seat === viewer));
    for (const follower of this.of(kind).sort((left, right) => isActive(right) - isActive(left))) {
      try {
        if (this.#all.has(follower)) await follower.tell(round);
      } catch (thrown) {
        if (this.remove(follower)) follower.fail(thrown);
      }
    }
  }

  /** Without an `error` the server is stopping, and subscribers are sent nothing: they should come back to the next. */
  endAll(error: RpcError | undefined): void {
    for (const follower of this.#all.keys()) {
      this.remove(follower);
      if (error) follower.fail(error);
      else if (follower.kind === "wait") follower.fail(new RpcError("unknownMatch", "The server has stopped."));
    }
  }
}

function tooMany(limit: string): RpcError {
  return new RpcError("limitExceeded", `There may be at most ${limit}.`);
}
