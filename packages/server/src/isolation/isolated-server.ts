import { InputError } from "turnlog";
import { unpack } from "#node";
import type { Caller } from "../matches/visit.ts";
import { Backups } from "../storage/backup.ts";
import { claimFolder } from "../storage/folder-lock.ts";
import type { Endpoint } from "../transports/endpoint.ts";
import { Callers } from "./callers.ts";
import { Child } from "./child.ts";
import type { IsolatedSettings, Order, Report } from "./protocol.ts";

/** How long to leave it, after the games could not be loaded again, before a request has it try once more. */
const RETRY_MS = 1000;
const STOPPED = "The server has stopped.";
const CANNOT_RESTART = "The server cannot run its games. Its log says why.";

type RulesProcess = Child<Order, Report>;

/**
 * A server whose rules run in a child process, so that one which loops or exhausts memory fails only its own job.
 * The process is then replaced, and given the matches, the subscriptions and the requests that are still open.
 */
export class IsolatedServer implements Endpoint {
  readonly #callers = new Callers((order) => this.#running?.send(order));
  readonly #backups = new Backups();
  readonly #failedJobs = new Map<string, string>();
  /** The process that is being given messages. */
  #running: RulesProcess | undefined;
  #job: string | null = null;
  #isFirst = true;
  #isClosed = false;
  #brokenAt: number | undefined;
  /** Starting, replacing and closing happen one after another. */
  #transition: Promise<void> = Promise.resolve();
  #release: (() => void) | undefined;

  /** Rejects with an `InputError` if a game does not load, or the folder cannot be had. */
  static async start(settings: IsolatedSettings, onError: (error: unknown) => void): Promise<IsolatedServer> {
    const server = new IsolatedServer(settings, onError);
    const first = await server.#load();
    try {
      if (settings.dir !== undefined) server.#release = claimFolder(settings.dir);
      await server.#start(first);
      return server;
    } catch (error) {
      first.child.kill();
      server.#release?.();
      throw error;
    }
  }

  private constructor(
    private readonly settings: IsolatedSettings,
    private readonly onError: (error: unknown) => void,
  ) {}

  handle(message: string | Uint8Array, caller: Caller = {}): Promise<string | undefined> {
    const reply = this.#callers.deliver(message, caller);
    if (this.#isClosed) this.#transition.then(() => this.#callers.failAll(STOPPED));
    else if (this.#brokenAt !== undefined) this.#retry(this.#brokenAt);
    return reply;
  }

  backlog(): Promise<void> | undefined {
    return this.#running ? this.#running.backlog() : this.#transition;
  }

  isHealthy(): boolean {
    return !this.#isClosed && this.#brokenAt === undefined;
  }

  /** Goes on with the games' files as they are now. If one no longer loads it rejects, and the old rules stay. */
  reload(): Promise<void> {
    return this.#inTurn(async () => {
      if (this.#isClosed) return;
      const next = await this.#load();
      await this.#stop("leave");
      this.#failedJobs.clear();
      await this.#start(next).catch((error) => this.#giveUp(error));
    });
  }

  /** Finishes the requests that it was given, ends the waits, and lets go of the folder. */
  close(): Promise<void> {
    return this.#inTurn(async () => {
      if (this.#isClosed) return;
      this.#isClosed = true;
      await this.#stop("close");
      this.#callers.failAll(STOPPED);
      this.#release?.();
    });
  }

  /** Starts a process, and resolves once it has loaded the games. */
  async #load(): Promise<Loaded> {
    const stages = new Stages();
    const module = new URL("./rules-process.js", import.meta.url);
    const child: RulesProcess = new Child(module, (report) => this.#hear(report, stages));
    child.send({ load: this.settings });
    const reason = await Promise.race([stages.next(), child.ended]);
    if (reason !== undefined) throw new InputError(`The games cannot be loaded: their rules ${reason}.`);
    return { child, stages };
  }

  /** Hands everything over to a loaded process. If a match's rules end it meanwhile, another takes its place. */
  async #start({ child, stages }: Loaded): Promise<void> {
    const failedJobs = [...this.#failedJobs];
    for (const backup of this.#backups.all()) child.send({ backup });
    child.send({ start: { isFirst: this.#isFirst, failedJobs, subscriptions: this.#callers.subscriptions() } });
    for (const order of this.#callers.unfinished()) child.send(order);
    this.#running = child;
    const reason = await Promise.race([stages.next(), child.ended]).catch((error: unknown) => {
      this.#running = undefined;
      throw error;
    });
    if (reason !== undefined) {
      this.#running = undefined;
      if (!this.#blame(reason)) throw new InputError(`The server cannot start: its rules ${reason}.`);
      return this.#start(await this.#load());
    }
    this.#isFirst = false;
    this.#brokenAt = undefined;
    child.ended.then((why) => {
      if (this.#running !== child) return;
      this.#running = undefined;
      this.#blame(why);
      this.#restart();
    });
  }

  async #stop(how: "close" | "leave"): Promise<void> {
    const child = this.#running;
    if (!child) return;
    this.#running = undefined;
    child.send({ stop: how });
    const reason = await child.ended;
    if (this.#job === null) return;
    this.#blame(reason);
    if (how === "leave") return;
    await this.#start(await this.#load());
    await this.#stop(how);
  }

  #restart(): void {
    this.#brokenAt = undefined;
    this.#inTurn(async () => {
      if (!this.#running && !this.#isClosed) await this.#start(await this.#load());
    }).catch((error) => this.#giveUp(error));
  }

  #giveUp(error: unknown): void {
    this.onError(error);
    this.#brokenAt = performance.now();
    this.#callers.failAll(CANNOT_RESTART);
  }

  #retry(brokenAt: number): void {
    if (performance.now() - brokenAt > RETRY_MS) this.#restart();
    else this.#callers.failAll(CANNOT_RESTART);
  }

  /** Charges the end of a process to the job that it was running. Says whether there was one. */
  #blame(reason: string): boolean {
    const job = this.#job;
    this.#job = null;
    if (job !== null) this.#failedJobs.set(job, reason);
    this.onError(new InputError(`The rules ${reason}${job === null ? "" : ` (${job})`}. Their process is replaced.`));
    return job !== null;
  }

  #hear(report: Report, stages: Stages): void {
    if ("job" in report) this.#job = report.job;
    else if ("message" in report) this.#callers.answer(report);
    else if ("notify" in report) this.#callers.notify(report.notify, report.text);
    else if ("track" in report) this.#callers.track(report.track, report.isOpen);
    else if ("change" in report) this.#backups.apply(report.change);
    else if ("warning" in report) this.onError(unpack(report.warning));
    else if ("fatal" in report) stages.fail(unpack(report.fatal));
    else stages.reach();
  }

  #inTurn(transition: () => Promise<void>): Promise<void> {
    const done = this.#transition.then(transition);
    this.#transition = done.catch(() => {});
    return done;
  }
}

interface Loaded {
  readonly child: RulesProcess;
  readonly stages: Stages;
}

/** A process's way through loading and starting. */
class Stages {
  reach: () => void = () => {};
  fail: (error: Error) => void = () => {};

  next(): Promise<undefined> {
    return new Promise((resolve, reject) => {
      this.reach = () => resolve(undefined);
      this.fail = reject;
    });
  }
}
