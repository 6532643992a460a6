import { InputError } from "@turnlog/base";
import { unpack } from "@turnlog/loader";
import type { Caller } from "../matches/request-context.ts";
import type { PreparedReply } from "../monitor.ts";
import { Backups } from "../storage/backup.ts";
import { claimFolder } from "../storage/folder-lock.ts";
import type { Endpoint } from "../transports/endpoint.ts";
import { serveLines } from "../transports/stdio.ts";
import { Callers } from "./callers.ts";
import type { Stopped } from "./child.ts";
import { LentStdio } from "./lent-stdio.ts";
import { type IsolatedSettings, JOB_SEPARATOR } from "./protocol.ts";
import { type News, RulesRunner } from "./rules-runner.ts";

/** How long to leave it, after the games could not be loaded again, before a request has it try once more. */
const RETRY_MS = 1000;
/** A job's name has the id of its match, if it has one. */
const MATCH_ID = /\b[0-9a-f]{16}\b/;
const STOPPED = "The server has stopped.";
const CANNOT_RESTART = "The server cannot run its games. Its log says why.";

/**
 * A server whose rules run in a child process, so that one which loops or exhausts memory fails only its own job.
 * The process is then replaced, and given the matches, the subscriptions and the requests that are still open.
 */
export class IsolatedServer implements Endpoint {
  readonly #callers = new Callers((order, text) => this.#running?.child.send(order, text));
  readonly #backups = new Backups();
  readonly #failedJobs = new Map<string, string>();
  readonly #lentStdio: LentStdio | undefined;
  /** The process that is being given messages. */
  #running: RulesRunner | undefined;
  #prepared: PreparedReply | null = null;
  #announcesJobs = false;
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
  ) {
    // A message that is stopped halfway is run again from its start, which changes on disk would not survive.
    if (settings.isOnStdio && settings.dir === undefined) this.#lentStdio = LentStdio.ifPossible(this.#backups);
  }

  handle(message: string | Uint8Array, caller: Caller = {}): Promise<string | undefined> {
    const reply = this.#callers.deliver(message, caller);
    if (this.#isClosed) this.#transition.then(() => this.#callers.failAll(STOPPED));
    else if (this.#brokenAt !== undefined) this.#retry(this.#brokenAt);
    return reply;
  }

  /** Serves this process's standard input and output, until the input ends. Nothing else may be served. */
  async serveStdio(): Promise<void> {
    if (this.#lentStdio && this.#running) {
      this.#running.child.send({ borrowStdio: true });
      this.#running.ended.then(() => this.#lentStdio?.takeBack());
      await this.#lentStdio.returned;
    }
    if (this.#isClosed) return;
    this.#lentStdio?.restoreInput();
    await serveLines(this, {});
  }

  backlog(): Promise<void> | undefined {
    return this.#running ? this.#running.child.backlog() : this.#transition;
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
      // New rules may see a match otherwise.
      this.#callers.outdateSubscriptions();
      await this.#start(next).catch((error) => this.#giveUp(error));
    });
  }

  /** Finishes the requests that it was given, ends the waits, and lets go of the folder. */
  close(): Promise<void> {
    return this.#inTurn(async () => {
      if (this.#isClosed) return;
      this.#isClosed = true;
      await this.#stop("close").catch(this.onError);
      this.#callers.failAll(STOPPED);
      this.#release?.();
    });
  }

  /** Starts a process, and resolves once it has loaded the games. */
  async #load(): Promise<RulesRunner> {
    const lent = this.#isFirst ? this.#lentStdio?.descriptors : undefined;
    const runner = new RulesRunner((news, text) => this.#hear(news, text), lent);
    const end = await runner.advance({ load: this.settings });
    if (end) throw new InputError(`The games cannot be loaded: their rules ${end.stopped}.`);
    return runner;
  }

  /** Hands everything over to a loaded process. If a match's rules end it meanwhile, another takes its place. */
  async #start(runner: RulesRunner): Promise<void> {
    const { child } = runner;
    for (const backup of this.#backups.all()) child.send({ backup });
    const past = { isFirst: this.#isFirst, announcesJobs: this.#announcesJobs, failedJobs: [...this.#failedJobs] };
    const subscriptions = this.#callers.subscriptions();
    const starting = runner.advance({ start: { ...past, prepared: this.#prepared, subscriptions } });
    for (const [order, text] of this.#callers.unfinished()) child.send(order, text);
    this.#running = runner;
    const end = await starting;
    if (end) this.#running = undefined;
    if (end?.during === "") throw new InputError(`The server cannot start: its rules ${end.stopped}.`);
    if (end) return this.#replace(end);
    this.#isFirst = false;
    this.#brokenAt = undefined;
    runner.ended.then((later) => {
      if (this.#running !== runner) return;
      this.#running = undefined;
      this.#blame(later);
      this.#restart();
    });
  }

  async #stop(how: "close" | "leave"): Promise<void> {
    const runner = this.#running;
    if (!runner) return;
    this.#running = undefined;
    const end = await runner.advance({ stop: how });
    await runner.ended;
    if (how === "close") this.#lentStdio?.answerRest(this);
    if (!end) return;
    // A request that it had yet to finish has ended it, and those after that are still to be answered.
    if (how === "leave" || !this.#callers.isOwing) return this.#blame(end);
    await this.#replace(end);
    await this.#stop(how);
  }

  async #replace(end: Stopped): Promise<void> {
    this.#blame(end);
    await this.#start(await this.#load());
  }

  #restart(): void {
    this.#brokenAt = undefined;
    this.#inTurn(async () => {
      if (!this.#running && !this.#isClosed) await this.#start(await this.#load());
    }).catch((error) => this.#giveUp(error));
  }

  #giveUp(error: unknown): void {
    this.onError(error);
    this.#running = undefined;
    this.#brokenAt = performance.now();
    this.#callers.failAll(CANNOT_RESTART);
  }

  #retry(brokenAt: number): void {
    if (performance.now() - brokenAt > RETRY_MS) this.#restart();
    else this.#callers.failAll(CANNOT_RESTART);
  }

  /** Charges the end of a process to the job that it was running. If that is not known, the next one finds out. */
  #blame({ stopped, during }: Stopped): void {
    this.#announcesJobs = during === "";
    if (during) for (const job of during.split(JOB_SEPARATOR)) this.#failedJobs.set(job, stopped);
    const [match] = MATCH_ID.exec(during) ?? [];
    this.onError(
      new InputError(`The rules${match ? ` of match ${match}` : ""} ${stopped}. Their process is replaced.`),
    );
  }

  #hear(news: News, text: Buffer): void {
    if ("message" in news) this.#callers.answer(news, text.toString() || undefined);
    else if ("update" in news) this.#callers.update(news.update, text.toString());
    else if ("notify" in news) this.#callers.notify(news.notify, text.toString());
    else if ("track" in news) this.#callers.track(news.track, news.isOpen);
    else if ("change" in news) this.#backups.apply(news.change, text.toString());
    else if ("prepared" in news) this.#prepared = news.prepared;
    else if ("warning" in news) this.onError(unpack(news.warning));
    else this.#lentStdio?.hear(news);
  }

  #inTurn(transition: () => Promise<void>): Promise<void> {
    const done = this.#transition.then(transition);
    this.#transition = done.catch(() => {});
    return done;
  }
}
