import { randomBytes } from "node:crypto";
import { counted, InputError, messageOf, sameJson } from "@turnlog/base";
import { RuleError, type RuleSite } from "@turnlog/engine";
import { KeyedQueue } from "../keyed-queue.ts";
import { RpcError } from "../rpc/errors.ts";
import * as questions from "../rules/questions.ts";
import type { Store } from "../storage/store.ts";
import type { Rules } from "../workers/workers.ts";
import { Autoplay } from "./autoplay.ts";
import { newClocks } from "./clocks.ts";
import { type Change, type Settings, stoppedLine } from "./commit.ts";
import { Conflict, HostedMatch } from "./hosted-match.ts";
import { MatchLog } from "./match-log.ts";
import { Subscriptions } from "./subscriptions.ts";
import { Waits } from "./waits.ts";

const ID_BYTES = 8;
const SWEEP_MS = 1000;
/** A match that nobody follows or uses for so long is dropped from memory. */
const IDLE_MS = 300_000;
/** In the queue, this stands beside the ids of matches. */
const OPENING = Symbol("opening a match");

export interface RegistrySettings {
  readonly store: Store;
  readonly rules: Rules;
  readonly maxMatches: number;
  readonly maxMatchesPerAddress: number;
  readonly expireMs: number | undefined;
  onError(error: unknown): void;
}

/** A match in memory, with all who follow it. */
export interface OpenMatch {
  readonly hosted: HostedMatch;
  readonly subscriptions: Subscriptions;
  readonly waits: Waits;
  readonly autoplay: Autoplay;
  /** The connected seats that the other servers have been told of. */
  published: readonly number[];
}

/** The open matches. All that is done to one is done in its turn of `queue`, so matches never wait for each other. */
export class Registry {
  readonly queue = new KeyedQueue();
  readonly store: Store;
  readonly rules: Rules;
  /** How many waits and subscriptions there are at all matches. */
  readonly counts = { waits: 0, subscriptions: 0 };
  readonly #settings: RegistrySettings;
  readonly #open = new Map<string, OpenMatch>();
  /** The matches whose followers could not be brought up to date, as while the store was away. */
  readonly #behind = new Set<string>();
  /** Work in the background is tried again and again, and its failure is reported once. */
  readonly #lastFailures = new Map<string, string>();
  #sweeper: NodeJS.Timeout | undefined;
  #isClosed = false;

  constructor(settings: RegistrySettings) {
    this.#settings = settings;
    this.store = settings.store;
    this.rules = settings.rules;
  }

  /** Opens the store, and starts the clocks and the bots of the matches that were left open. */
  async start(): Promise<void> {
    await this.store.open((id) => (id === undefined ? this.refreshAll() : this.refresh(id)));
    if (this.#isClosed) return;
    for (const id of await this.#findUnserved()) {
      this.#settings.onError(new InputError(`Match ${id} cannot go on: the server was started without its game.`));
    }
    await this.#wakeDue();
    this.#sweepLater();
  }

  /** The match as it is stored now. Call it in the match's turn. */
  async load(id: string): Promise<OpenMatch> {
    if (this.#isClosed) throw new RpcError("internalError", "The server has stopped.");
    const known = this.#open.get(id);
    const commits = await this.store.read(id, known?.hosted.head.version ?? 0);
    if (!commits) {
      this.#drop(id, new RpcError("unknownMatch", "The match was closed."));
      throw new RpcError("unknownMatch", "No open match has that id.");
    }
    known?.hosted.catchUp(commits);
    const open = known ?? this.#host(new MatchLog(id, commits));
    if (!known) open.hosted.connectedElsewhere = await this.store.connectedElsewhere(id);
    open.hosted.usedAt = performance.now();
    return open;
  }

  /** What is stored of a match, to be looked at at once. It needs no turn. */
  async peek(id: string): Promise<{ log: MatchLog; connected: number[] } | undefined> {
    const known = this.#open.get(id);
    const isCurrent = known && (await this.store.read(id, known.hosted.head.version))?.length === 0;
    const commits = isCurrent ? undefined : await this.store.read(id, 0);
    const log = isCurrent ? known.hosted.log : commits && new MatchLog(id, commits);
    const seats = new Set([...(known?.subscriptions.seats ?? []), ...(await this.store.connectedElsewhere(id))]);
    return log && { log, connected: [...seats].sort((left, right) => left - right) };
  }

  /** Opens a match, if there is room. The clocks need not wait for those who are `present`. */
  create(settings: Settings, change: Change, present?: readonly number[]): Promise<HostedMatch> {
    return this.queue.run([OPENING], async () => {
      const { maxMatches, maxMatchesPerAddress } = this.#settings;
      const { all, owned } = await this.store.countUnfinished(settings.owner);
      if (all >= maxMatches) throw noRoom("The server", maxMatches);
      if (owned >= maxMatchesPerAddress) throw noRoom("Your address", maxMatchesPerAddress);
      const id = randomBytes(ID_BYTES).toString("hex");
      const commit = { version: 1, at: Date.now(), settings, change, clocks: newClocks(settings, present) };
      await this.store.append(id, commit, undefined);
      const { hosted } = this.#host(new MatchLog(id, [commit]));
      hosted.edition = this.rules.edition;
      hosted.movesBots = true;
      if (change.status.isBotDue) void this.inBackground(id);
      return hosted;
    });
  }

  /** Ends a match for good. Its record stays, and is closed even if the rules can no longer read it. */
  async close(hosted: HostedMatch, reason = "The match was closed."): Promise<void> {
    // The steps of the same batch have not been announced yet.
    await this.#open.get(hosted.id)?.subscriptions.update(this.store.now());
    const { status } = hosted.head;
    const closing = async (): Promise<string> => (await hosted.ask(questions.closingLine, {})).result;
    const lines = status.ending ? [] : [await closing().catch(() => stoppedLine(status))];
    await hosted.commit({ change: { lines, patch: [], revisions: [], status }, isClosed: true });
    this.#drop(hosted.id, new RpcError("unknownMatch", reason));
  }

  /** Does work on the latest of a match, and again if another server changed it meanwhile. */
  async retrying<T>(work: () => Promise<T>): Promise<T> {
    for (;;) {
      try {
        return await work();
      } catch (error) {
        if (!(error instanceof Conflict)) throw error;
      }
    }
  }

  /** Does work that no request waits for in a match's turn, and tells its followers. */
  inBackground(id: string, work?: (hosted: HostedMatch) => Promise<void>): Promise<void> {
    return this.queue.run([id], async () => {
      try {
        await this.retrying(async () => {
          const { hosted } = await this.load(id);
          await hosted.adoptRules();
          await work?.(hosted);
        });
        this.#lastFailures.delete(id);
        await this.announce(id);
      } catch (error) {
        this.#failed(error, id);
      }
    });
  }

  /** Tells all who follow a match of its changes, and lets its bots and clocks go on. Call it in the match's turn. */
  async announce(id: string): Promise<void> {
    const open = this.#open.get(id);
    while (open?.hosted.hasNews && !this.#isClosed && this.#open.has(id)) {
      open.hosted.hasNews = false;
      open.autoplay.wake();
      await open.subscriptions.update(this.store.now());
      await open.waits.answerMet();
      await this.#publishSeats(open).catch((error) => this.#failed(error, id));
    }
  }

  answerWaits(id: string): Promise<void> | undefined {
    return this.#open.get(id)?.waits.answerMet();
  }

  /** Brings a match's followers up to date with a change that was not made here. */
  refresh(id: string): void {
    const hasFollowers = (): boolean => {
      const open = this.#open.get(id);
      return open !== undefined && isFollowed(open);
    };
    if (hasFollowers()) {
      void this.inBackground(id, async (hosted) => {
        hosted.connectedElsewhere = await this.store.connectedElsewhere(id);
        hosted.hasNews = true;
      });
    } else if (this.queue.has(id)) {
      // A `subscribe` or a `wait` that is under way may have read the match before this change.
      void this.queue.run([id], async () => hasFollowers() && this.refresh(id));
    }
  }

  /** The same for all, after the rules were reloaded or the store was out of reach. */
  refreshAll(): void {
    for (const [id, open] of this.#open) {
      open.published = [];
      this.refresh(id);
    }
  }

  /** Logs a failure with its match and, if a command was under way, how to play that again. */
  report(thrown: unknown, hosted: HostedMatch | undefined, site?: Omit<RuleSite, "step">): void {
    const error = thrown instanceof RpcError ? (thrown.cause ?? thrown) : thrown;
    if (this.#isClosed) return;
    if (!hosted || !(error instanceof RuleError || error instanceof InputError))
      return void this.#settings.onError(error);
    const { id, head } = hosted;
    const { player, command } = error instanceof RuleError ? error : (site ?? {});
    let message = `Match ${id}: ${error.message}`;
    if (command) {
      const { file, fetch } = this.store.recordOf(id);
      const path = this.rules.games.find(({ name }) => name === head.settings.game)?.path;
      const flags = `--at ${head.status.step} --player ${player} --command ${quoted(JSON.stringify(command))}`;
      message = `${message.replace(/[.?!]?$/, (mark) => mark || ".")} To repeat it: ${fetch}turnlog trace ${quoted(file)} ${flags}${path ? ` --game ${quoted(path)}` : ""}`;
    }
    const isRule = error instanceof RuleError;
    this.#settings.onError(
      isRule ? Object.assign(new RuleError("", error, error.cause), { message }) : new InputError(message),
    );
  }

  /** Ends all waits and subscriptions, and lets go of the store. The matches stay open for the next server. */
  async stop(): Promise<void> {
    if (this.#isClosed) return;
    this.#isClosed = true;
    clearTimeout(this.#sweeper);
    for (const [id, { waits }] of this.#open) {
      waits.failAll(new RpcError("unknownMatch", "The server has stopped."));
      this.#drop(id, undefined);
    }
    await Promise.all([this.store.close(), this.rules.close()]);
  }

  #host(log: MatchLog): OpenMatch {
    const hosted = new HostedMatch(log, this.store, this.rules);
    const followers = { subscriptions: new Subscriptions(hosted), waits: new Waits(), published: [] };
    const open = { hosted, autoplay: new Autoplay(hosted, this), ...followers };
    this.#open.set(log.id, open);
    return open;
  }

  #drop(id: string, error: RpcError | undefined): void {
    const open = this.#open.get(id);
    if (!open) return;
    this.#open.delete(id);
    this.#lastFailures.delete(id);
    open.autoplay.stop();
    open.subscriptions.endAll(error);
    if (error) open.waits.failAll(error);
    for (const workers of [this.rules.deciders, this.rules.thinkers]) workers.forget(id);
  }

  async #publishSeats(open: OpenMatch): Promise<void> {
    const { seats } = open.subscriptions;
    if (sameJson(seats, open.published)) return;
    await this.store.setConnected(open.hosted.id, seats);
    open.published = seats;
  }

  #failed(error: unknown, id: string): void {
    if (error instanceof RpcError && error.kind === "unknownMatch") return;
    this.#behind.add(id);
    const message = messageOf(error instanceof RpcError ? (error.cause ?? error) : error);
    if (this.#lastFailures.get(id) !== message) this.report(error, this.#open.get(id)?.hosted);
    this.#lastFailures.set(id, message);
  }

  #sweepLater(): void {
    if (this.#isClosed) return;
    const sweep = (): unknown =>
      this.#sweep()
        .then(
          () => this.#lastFailures.delete(""),
          (error) => this.#failed(error, ""),
        )
        .finally(() => this.#sweepLater());
    this.#sweeper = setTimeout(sweep, Math.min(SWEEP_MS, this.#settings.expireMs ?? SWEEP_MS)).unref();
  }

  async #sweep(): Promise<void> {
    await this.store.tick();
    for (const id of this.#behind) this.refresh(id);
    this.#behind.clear();
    await this.#wakeDue();
    for (const [id, open] of this.#open) {
      const isIdle = (): boolean => !isFollowed(open) && performance.now() - open.hosted.usedAt > IDLE_MS;
      if (isIdle()) void this.queue.run([id], async () => isIdle() && this.#drop(id, undefined));
    }
    const { expireMs } = this.#settings;
    if (expireMs === undefined) return;
    const idle = await this.store.find({ idleSince: Date.now() - expireMs });
    const unserved = new Set(idle.length > 0 ? await this.#findUnserved() : []);
    for (const id of idle) {
      if (unserved.has(id)) continue;
      const expire = async (): Promise<void> => {
        const { hosted } = await this.load(id);
        const isIdle = Date.now() - hosted.head.changedAt >= expireMs && !hosted.nextTimeout();
        if (isIdle) await this.close(hosted, "The match has expired.");
      };
      this.queue.run([id], () => this.retrying(expire)).catch((error) => this.#failed(error, id));
    }
  }

  /** The matches whose game this server lacks. They are kept for one that has it. */
  #findUnserved(): Promise<string[]> {
    return this.store.find({ otherGamesThan: this.rules.games.map(({ name }) => name) });
  }

  /** Takes up the bots and the clocks that nobody has seen to, as when their server has died. */
  async #wakeDue(): Promise<void> {
    const wake = async (hosted: HostedMatch): Promise<void> => {
      hosted.movesBots = true;
      hosted.hasNews = true;
    };
    for (const id of await this.store.claimDue()) void this.inBackground(id, wake);
  }
}

function isFollowed({ subscriptions, waits, published }: OpenMatch): boolean {
  return subscriptions.size + waits.size + published.length > 0;
}

function noRoom(who: string, limit: number): RpcError {
  const matches = counted(limit, "unfinished match", "unfinished matches");
  return new RpcError("limitExceeded", `${who} is at its limit of ${matches}. Finish or close one first.`);
}

/** One argument of a POSIX shell's command. */
function quoted(text: string): string {
  return /^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}
