import type { Answer, Question } from "../rules/question.ts";
import * as questions from "../rules/questions.ts";
import type { Store } from "../storage/store.ts";
import type { Rules } from "../workers/workers.ts";
import { nextTimeout } from "./clocks.ts";
import type { Commit, Timing } from "./commit.ts";
import { type Follower, type FollowerCounts, Followers } from "./followers.ts";
import type { Head, MatchLog } from "./match-log.ts";

/** A shorter wait for the rules is not worth a commit that gives the time back. */
const LEAST_LOST_MS = 250;

/** Another server has changed the match first. Whatever was decided must be decided again. */
export class Conflict extends Error {}

/** What all of a server's matches share. */
export interface Host {
  readonly store: Store;
  readonly rules: Rules;
  readonly followerCounts: FollowerCounts;
}

/** A match that this server has in memory. Use it only within its turn of the registry's queue. */
export class HostedMatch {
  readonly followers: Followers;
  /** Whether this server is to move its bots. The one that made the last change does. */
  movesBots = false;
  /** Whether those who follow it may have something to hear. */
  hasNews = true;
  usedAt = performance.now();
  /** The edition of the rules under which it was last found to go on. */
  edition: string | undefined;

  constructor(
    readonly log: MatchLog,
    private readonly host: Host,
  ) {
    this.followers = new Followers(host.followerCounts);
  }

  get id(): string {
    return this.log.id;
  }

  get head(): Head {
    return this.log.head;
  }

  /** Takes the commits that other servers have made, whose rules may differ. */
  catchUp(commits: readonly Commit[]): void {
    for (const commit of commits) this.#apply(commit, false);
  }

  /** Asks the rules something that changes nothing. */
  async ask<Params, Result>(question: Question<Params, Result>, params: Params): Promise<Result> {
    return (await this.host.rules.deciders.ask(question, params, this.log)).result;
  }

  /** Asks the rules for a change, which counts only once it is committed. If they hold up the match, no clock pays. */
  async propose<Params, Result>(question: Question<Params, Result>, params: Params): Promise<Answer<Result>> {
    const { store, rules } = this.host;
    const began = store.now();
    try {
      return await rules.deciders.ask(question, params, this.log);
    } finally {
      const lostMs = store.now() - began;
      if (lostMs >= LEAST_LOST_MS && nextTimeout(this.head)) await this.commit({}, { lostMs });
    }
  }

  /** Asks the rules for a change, and commits it. */
  async decide<Params, Result>(question: Question<Params, Result>, params: Params): Promise<Result> {
    const { result, change } = await this.propose(question, params);
    if (change) await this.commit({ change });
    return result;
  }

  /** Brings its followers of one kind up to date. */
  tell(kind: Follower["kind"], connected: readonly number[] = []): Promise<void> {
    const round = { now: this.host.store.now(), connected, ask: this.ask.bind(this) };
    return this.followers.tell(kind, this.head.status.active, round);
  }

  /** Has the match go on under the rules that the server has now. Its record says so if they differ. */
  async adoptRules(): Promise<void> {
    const { edition } = this.host.rules;
    if (this.edition === edition) return;
    await this.decide(questions.adopt, {});
    this.edition = edition;
    if (!this.head.status.ending) this.log.checkedUnder = edition;
    this.hasNews = true;
  }

  /** Notes that a seat's person has come, which may start the clocks. */
  async greet(seat: number): Promise<void> {
    if (this.head.clocks?.absent.includes(seat)) await this.commit({}, { arrived: [seat] });
  }

  /** Notes that the secrets of a match with no host are about to be told, so that it can no longer be undone. */
  async reveal(): Promise<void> {
    const { settings } = this.head;
    const { seating } = settings;
    if (!seating || seating.isRevealed) return;
    await this.commit({ settings: { ...settings, seating: { ...seating, isRevealed: true } } });
  }

  /** The one place where a match changes. Nobody may hear of a change until this has resolved. */
  async commit(draft: Omit<Commit, "version" | "at" | "timing">, presence?: Omit<Timing, "now">): Promise<void> {
    const { store } = this.host;
    const timing = this.head.clocks && { now: store.now(), ...presence };
    const commit = { version: this.head.version + 1, at: Date.now(), ...draft, timing };
    if (!(await store.append(this.id, commit, this.head))) throw new Conflict();
    this.#apply(commit, true);
  }

  #apply(commit: Commit, isOwn: boolean): void {
    this.log.apply(commit);
    this.hasNews = true;
    if (!commit.change) return;
    this.movesBots = isOwn;
    this.log.checkedUnder = isOwn ? this.edition : undefined;
  }
}
