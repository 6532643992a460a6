import { randomUUID } from "node:crypto";
import { availableParallelism } from "node:os";
import { InputError } from "@turnlog/base";
import type { MatchLog } from "../matches/match-log.ts";
import { RpcError } from "../rpc/errors.ts";
import type { Answer, Question } from "../rules/question.ts";
import { Child, WorkerKilled } from "./child.ts";
import type { LoadedGames, ToWorker, WorkerSettings } from "./messages.ts";
import { Copies, type Rules, WorkerStopped, type Workers } from "./workers.ts";

/** A worker beyond the least number is ended after so long without a job. */
const IDLE_MS = 60_000;
const DECIDERS = { most: 8, patienceMs: 100 };
/** One core is left for the requests. A bot that changes its process starts anew, so it waits longer for its own. */
const THINKERS = { least: 0, most: Math.max(2, Math.min(8, availableParallelism() - 1)), patienceMs: 500 };

/**
 * Loads the games as their files are now, into processes of their own. If many callers share the server, a spare one
 * stands ready for the time when a rule hangs. Rejects with an `InputError` if a game does not load.
 */
export async function rulesInProcesses(
  settings: WorkerSettings,
  isShared: boolean,
  onError: (error: unknown) => void,
): Promise<Rules> {
  const edition = randomUUID();
  const first = new Child(onError);
  const { result: pinned } = await first.request<LoadedGames>({ load: settings, edition }).catch(async (error) => {
    await first.close();
    if (!(error instanceof WorkerStopped)) throw error;
    throw new InputError(`The games cannot be loaded: their rules ${error.how}.`);
  });
  const shared = { load: { load: settings, edition, pinned }, onError };
  const deciders = new ProcessPool({ ...DECIDERS, least: isShared ? 2 : 1, ...shared }, first);
  const thinkers = new ProcessPool({ ...THINKERS, ...shared });
  const games = pinned.map((game) => ({ name: game.name, path: "path" in game ? game.path : undefined }));
  const close = async (drains = false): Promise<void> => {
    await Promise.all([deciders.close(drains), thinkers.close(drains)]);
  };
  return { games, edition, deciders, thinkers, close };
}

interface PoolSettings {
  /** What each process is told first. */
  readonly load: ToWorker;
  /** So many processes are kept ready, and more are started while all are held up. */
  readonly least: number;
  readonly most: number;
  /** How long a job waits for the worker that has its match, before another takes the match over. */
  readonly patienceMs: number;
  onError(error: unknown): void;
}

interface Worker {
  readonly child: Child;
  state: "loading" | "idle" | "busy";
  /** When it came to that state. */
  since: number;
}

interface Task {
  readonly question: Question;
  readonly params: unknown;
  readonly log: MatchLog | undefined;
  isRetry: boolean;
  resolve(answer: Answer): void;
  reject(error: unknown): void;
}

/** Processes that each answer one question at a time, so that one which hangs or crashes fails only that question. */
class ProcessPool implements Workers {
  isHealthy = true;
  readonly #workers = new Set<Worker>();
  /** For each match, the worker that has its copy. */
  readonly #homes = new Map<string, Worker>();
  readonly #copies = new Copies();
  readonly #queue: Task[] = [];
  readonly #unfinished = new Set<Promise<unknown>>();
  #timer: NodeJS.Timeout | undefined;
  #isClosed = false;

  /** `loaded` is a process that has been told already. */
  constructor(
    private readonly settings: PoolSettings,
    loaded?: Child,
  ) {
    if (loaded) this.#add(loaded, "idle");
    this.#dispatch();
  }

  ask<Params, Result>(question: Question<Params, Result>, params: Params, log?: MatchLog): Promise<Answer<Result>>;
  ask(question: Question, params: unknown, log?: MatchLog): Promise<Answer> {
    const answer = new Promise<Answer>((resolve, reject) => {
      this.#queue.push({ question, params, log, isRetry: false, resolve, reject });
    });
    const forget = (): boolean => this.#unfinished.delete(answer);
    this.#unfinished.add(answer);
    answer.then(forget, forget);
    this.#dispatch();
    return answer;
  }

  forget(id: string): void {
    this.#homes.get(id)?.child.send({ forget: id });
    this.#copies.forget(id);
    this.#homes.delete(id);
  }

  async close(drains: boolean): Promise<void> {
    if (drains) await Promise.allSettled(this.#unfinished);
    this.#isClosed = true;
    this.#dispatch();
    await Promise.all(Array.from(this.#workers, ({ child }) => child.close()));
  }

  #dispatch(): void {
    const { least, most, patienceMs } = this.settings;
    clearTimeout(this.#timer);
    if (this.#isClosed) return void this.#failAll(new RpcError("internalError", "The server has stopped."));
    const now = performance.now();
    const isHeldUp = ({ state, since }: Worker): boolean => state === "busy" && now - since > patienceMs;
    for (const worker of this.#workers) {
      if (worker.state !== "idle") continue;
      const index = this.#queue.findIndex(({ log }) => {
        const home = log && this.#homes.get(log.id);
        return !home || home === worker || isHeldUp(home) || !this.#workers.has(home);
      });
      if (index >= 0) void this.#run(worker, this.#queue.splice(index, 1)[0]);
      else if (this.#workers.size > least && now - worker.since > IDLE_MS && this.#workers.delete(worker))
        void worker.child.close();
    }
    const isStuck = this.#queue.length > 0 && [...this.#workers].every(isHeldUp);
    if (isStuck ? this.#workers.size < most : this.isHealthy && this.#workers.size < least) void this.#spawn();
    this.#timer = setTimeout(() => this.#dispatch(), this.#queue.length > 0 ? patienceMs : IDLE_MS).unref();
  }

  async #run(worker: Worker, task: Task): Promise<void> {
    const { child } = worker;
    const { question, params, log } = task;
    Object.assign(worker, { state: "busy", since: performance.now() });
    if (log && this.#homes.get(log.id) !== worker) {
      this.forget(log.id);
      this.#homes.set(log.id, worker);
    }
    try {
      task.resolve(await this.#copies.ask(question, params, log, (job) => child.request({ job })));
    } catch (error) {
      if (error instanceof WorkerStopped) this.#workers.delete(worker);
      if (error instanceof WorkerKilled && !task.isRetry) {
        this.settings.onError(error.cause);
        this.#queue.unshift({ ...task, isRetry: true });
      } else task.reject(error);
    }
    Object.assign(worker, { state: "idle", since: performance.now() });
    this.#dispatch();
  }

  async #spawn(): Promise<void> {
    const worker = this.#add(new Child(this.settings.onError), "loading");
    try {
      await worker.child.request(this.settings.load);
      Object.assign(worker, { state: "idle", since: performance.now() });
      this.isHealthy = true;
    } catch (error) {
      this.#workers.delete(worker);
      void worker.child.close();
      if (this.#isClosed) return;
      this.settings.onError(error instanceof RpcError ? error.cause : error);
      // One that was killed from outside is simply started again.
      if (!(error instanceof WorkerKilled) && this.#workers.size === 0) {
        this.#failAll(new RpcError("internalError", "The server cannot run its games. Its log says why."));
      }
      this.isHealthy = error instanceof WorkerKilled;
    }
    this.#dispatch();
  }

  #add(child: Child, state: Worker["state"]): Worker {
    const worker = { child, state, since: performance.now() };
    this.#workers.add(worker);
    child.ended.then(() => worker.state === "idle" && this.#workers.delete(worker) && this.#dispatch());
    return worker;
  }

  #failAll(error: RpcError): void {
    for (const task of this.#queue.splice(0)) task.reject(error);
  }
}
