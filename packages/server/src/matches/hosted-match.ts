import { sameJson } from "@turnlog/base";
import type { Answer, Question } from "../rules/question.ts";
import * as questions from "../rules/questions.ts";
import type { Store } from "../storage/store.ts";
import type { Rules } from "../workers/workers.ts";
import { advanceClocks, deadlinesOf } from "./clocks.ts";
import type { Change, Commit, Head } from "./commit.ts";
import type { MatchLog } from "./match-log.ts";

/** Another server has changed the match first. Whatever was decided must be decided again. */
export class Conflict extends Error {}

/** What is to be committed. The clocks follow from it, and from who has `arrived` or is `awaited` again. */
export interface Draft extends Pick<Commit, "settings" | "change" | "receipts" | "isClosed"> {
  readonly arrived?: readonly number[];
  readonly awaited?: readonly number[];
}

/** A match that this server has in memory. Use it only within its turn of the registry's queue. */
export class HostedMatch {
  /** Whether those who follow it may have something to hear. */
  hasNews = true;
  /** Whether this server is to move its bots. The one that made the last change does. */
  movesBots = false;
  /** The seats that have a subscriber on other servers. */
  connectedElsewhere: readonly number[] = [];
  usedAt = performance.now();
  /** The edition of the rules under which it was last found to go on. */
  edition: string | undefined;
  /** For each seat, the time of its present turn that was lost to the server's failures. */
  readonly #lostMs = new Map<number, number>();

  constructor(
    readonly log: MatchLog,
    private readonly store: Store,
    private readonly rules: Rules,
  ) {}

  get id(): string {
    return this.log.id;
  }

  get head(): Head {
    return this.log.head;
  }

  /** Takes the commits that other servers have made. */
  catchUp(commits: readonly Commit[]): void {
    for (const commit of commits) {
      this.#apply(commit);
      if (commit.change) this.movesBots = false;
    }
  }

  /** Asks the rules. A change in the answer is only a proposal until it is committed. */
  ask<Params, Result>(question: Question<Params, Result>, params: Params): Promise<Answer<Result>> {
    return this.rules.deciders.ask(question, params, this.log);
  }

  /** Asks the rules, and commits the change that they propose. */
  async decide<Params, Result>(question: Question<Params, Result>, params: Params): Promise<Result> {
    const { result, change } = await this.ask(question, params);
    if (change) await this.commit({ change });
    return result;
  }

  /** Has the match go on under the rules that the server has now. Its record says so if they differ. */
  async adoptRules(): Promise<void> {
    const { edition } = this.rules;
    if (this.edition === edition) return;
    await this.decide(questions.adopt, {});
    this.edition = edition;
    this.hasNews = true;
  }

  /** Notes that some people have come, which may start the clocks. */
  async greet(arrived: readonly number[]): Promise<void> {
    if (this.head.clocks?.absent.some((seat) => arrived.includes(seat))) await this.commit({ arrived });
  }

  /** Notes that the secrets of a match with no host are about to be told, so that it can no longer be undone. */
  async reveal(): Promise<void> {
    const { settings } = this.head;
    const { seating } = settings;
    if (seating && !seating.isRevealed)
      await this.commit({ settings: { ...settings, seating: { ...seating, isRevealed: true } } });
  }

  /** The one place where a match changes. Nobody may hear of a change until this has resolved. */
  async commit({ arrived = [], awaited = [], ...draft }: Draft): Promise<void> {
    const clocks = this.#clocksAfter(draft.change, arrived, awaited);
    const commit = { version: this.head.version + 1, at: Date.now(), ...draft, clocks };
    if (!(await this.store.append(this.id, commit, this.head))) throw new Conflict();
    this.#apply(commit);
    if (draft.change) this.movesBots = true;
  }

  /** The seat that runs out of time first, and how long it has. */
  nextTimeout(): { player: number; inMs: number } | undefined {
    const timeouts = deadlinesOf(this.head).flatMap((deadline, player) =>
      deadline === null ? [] : { player, inMs: deadline + (this.#lostMs.get(player) ?? 0) - this.store.now() },
    );
    return timeouts.sort((left, right) => left.inMs - right.inMs)[0];
  }

  /** Gives a seat back the time that the server took to fail its play. */
  refund(player: number, lostMs: number): void {
    this.#lostMs.set(player, (this.#lostMs.get(player) ?? 0) + lostMs);
  }

  #clocksAfter(change: Change | undefined, arrived: readonly number[], awaited: readonly number[]): Commit["clocks"] {
    const { clocks, settings, status } = this.head;
    if (!clocks) return undefined;
    const absent = [...new Set([...clocks.absent, ...awaited])].filter((seat) => !arrived.includes(seat));
    const next = advanceClocks({ ...clocks, absent }, settings, change?.status ?? status, change, this.store.now());
    return sameJson(next, clocks) ? undefined : next;
  }

  #apply(commit: Commit): void {
    const before = this.head.clocks;
    this.log.apply(commit);
    for (const seat of this.#lostMs.keys()) {
      if (this.head.clocks?.since[seat] !== before?.since[seat]) this.#lostMs.delete(seat);
    }
    this.hasNews = true;
  }
}
