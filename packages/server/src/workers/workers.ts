import { randomUUID } from "node:crypto";
import { InputError, shouldYield, yieldToEventLoop } from "@turnlog/base";
import type { Game } from "@turnlog/engine";
import type { Change } from "../matches/commit.ts";
import type { MatchLog } from "../matches/match-log.ts";
import { RpcError } from "../rpc/errors.ts";
import { Answerer } from "../rules/answerer.ts";
import { type BotSettings, Catalogue } from "../rules/catalogue.ts";
import type { Answer, Job, Question } from "../rules/question.ts";

/** Something that answers questions about rules. It owns nothing: all that it knows of a match comes from the log. */
export interface Workers {
  ask<Params, Result>(question: Question<Params, Result>, params: Params, log?: MatchLog): Promise<Answer<Result>>;
  /** Frees the copy of a match. */
  forget(id: string): void;
  readonly isHealthy: boolean;
}

/** All that runs a game's code for a server. */
export interface Rules {
  /** Each game's name, and its file if it has one. */
  readonly games: readonly { readonly name: string; readonly path?: string }[];
  /** It changes whenever the games are loaded anew. */
  readonly edition: string;
  readonly deciders: Workers;
  /** Bots think apart, on copies of their own, so that nobody waits for them or sees a move before it is kept. */
  readonly thinkers: Workers;
  /** With `drains`, the questions that have been asked are answered first. */
  close(drains?: boolean): Promise<void>;
}

/** A worker's process ended in the middle of a job. */
export class WorkerStopped extends RpcError {
  constructor(
    /** It completes "The rules…". */
    readonly how: string,
    /** The seat whose bot was running, if one was. */
    readonly seat?: number,
  ) {
    const cause = new InputError(`The rules ${how}. Their process is replaced.`);
    super("ruleFailed", `The game's rules ${how}. The match is as it was.`, { cause });
  }
}

/** How far the worker that has a match has been told of it. */
export class Copies {
  readonly #last = new Map<string, Change>();

  /** Sends a question with the changes that the worker lacks. A change that it proposed in vain spoils its copy. */
  async ask(
    question: Question,
    params: unknown,
    log: MatchLog | undefined,
    send: (job: Job) => Promise<Answer>,
  ): Promise<Answer> {
    if (!log) return send({ question: question.name, params });
    const { id, changes, checkedUnder } = log;
    const last = this.#last.get(id);
    const known = last ? changes.lastIndexOf(last) + 1 : 0;
    const { game, bots, timeLimit } = log.head.settings;
    const terms = known === 0 ? { game, bots, timeLimit } : undefined;
    const match = { id, terms, changes: changes.slice(known), checkedUnder };
    const base = changes[changes.length - 1];
    this.#last.set(id, base);
    try {
      const answer = await send({ question: question.name, params, match });
      if (answer.change && this.#last.has(id)) this.#last.set(id, answer.change);
      return { ...answer, base };
    } catch (error) {
      this.#last.delete(id);
      throw error;
    }
  }

  forget(id: string): void {
    this.#last.delete(id);
  }
}

/** Rules that run in the server's own thread, where nothing can stop them. */
export function rulesInThread(games: readonly Game[], settings: BotSettings): Rules {
  const catalogue = new Catalogue(games, settings, randomUUID(), { allow() {}, blame() {} });
  const [deciders, thinkers] = [new ThreadWorker(catalogue), new ThreadWorker(catalogue)];
  const close = (): Promise<void> => catalogue.close();
  return { games: games.map(({ name }) => ({ name })), edition: catalogue.edition, deciders, thinkers, close };
}

class ThreadWorker implements Workers {
  readonly isHealthy = true;
  readonly #copies = new Copies();
  readonly #answerer: Answerer;

  constructor(catalogue: Catalogue) {
    this.#answerer = new Answerer(catalogue);
  }

  ask<Params, Result>(question: Question<Params, Result>, params: Params, log?: MatchLog): Promise<Answer<Result>>;
  async ask(question: Question, params: unknown, log?: MatchLog): Promise<Answer> {
    if (shouldYield()) await yieldToEventLoop();
    return this.#copies.ask(question, params, log, (job) => this.#answerer.answer(job));
  }

  forget(id: string): void {
    this.#copies.forget(id);
    this.#answerer.forget(id);
  }
}
