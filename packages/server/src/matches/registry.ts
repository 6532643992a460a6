import { randomBytes } from "node:crypto";
import { counted, InputError, messageOf, shellWord } from "@turnlog/base";
import { RuleError, type RuleSite } from "@turnlog/engine";
import { KeyedQueue } from "../keyed-queue.ts";
import { RpcError } from "../rpc/errors.ts";
import * as questions from "../rules/questions.ts";
import type { Store } from "../storage/store.ts";
import type { Rules } from "../workers/workers.ts";
import { BotDriver } from "./bot-driver.ts";
import { nextTimeout } from "./clocks.ts";
import { type Change, type Settings, stoppedLine } from "./commit.ts";
import { Conflict, HostedMatch } from "./hosted-match.ts";
import { MatchLog } from "./match-log.ts";

const ID_BYTES = 8;
const SWEEP_MS = 1000;
/** A match that nobody follows or uses for so long is left to the store. */
const IDLE_MS = { unfinished: 300_000, finished: 5000 };
/** In the queue, this stands beside the ids of matches. */
const OPENING = Symbol("opening a match");
const CLOSED = "The match was closed.";

interface RegistrySettings {
  readonly maxMatches: number;
  readonly maxMatchesPerAddress: number;
  readonly expireMs: number | undefined;
  onError(error: unknown): void;
}

/** The open matches. All that is done to one is done in its turn of `queue`, so matches never wait for each other. */
export class Registry {
  readonly queue = new KeyedQueue();
  /** At all matches together. */
  readonly followerCounts = { wait: 0, subscription: 0 };
  isClosed = false;
  readonly #hosted = new Map<string, HostedMatch>();
  readonly #drivers = new WeakMap<HostedMatch, BotDriver>();
  /** Why work in the background last failed, by match. It is tried at each sweep, and each reason is reported once. */
  readonly #failures = new Map<string, string>();
  #sweeper: NodeJS.Timeout | undefined;

  constructor(
    readonly store: Store,
    public rules: Rules,
    private readonly settings: RegistrySettings,
  ) {}

  /** Opens the store, and starts the clocks and the bots of the matches that were left open. */
  async start(): Promise<void> {
    await this.store.open((id) => (id === undefined ? this.refreshAll() : this.refresh(id)));
    if (this.isClosed) return;
    for (const id of await this.#findUnserved()) {
      this.settings.onError(new InputError(`Match ${id} cannot go on: the server was started without its game.`));
    }
    await this.#wakeDue();
    this.#sweepLater();
  }

  /** The match as it is stored now. Call it in the match's turn. */
  async load(id: string): Promise<HostedMatch> {
    if (this.isClosed) throw new RpcError("internalError", "The server has stopped.");
    const known = this.#hosted.get(id);
    const commits = await this.store.read(id, known?.head.version ?? 0);
    known?.catchUp(commits?.filter(({ isClosed }) => !isClosed) ?? []);
    if (!commits || commits.at(-1)?.isClosed) {
      if (known) {
        // Another server has closed it, perhaps right after a step.
        await this.#tellFollowers(known);
        this.#drop(known, CLOSED);
      }
      throw new RpcError("unknownMatch", "No open match has that id.");
    }
    const hosted = known ?? this.#host(new MatchLog(id, commits));
    hosted.usedAt = performance.now();
    return hosted;
  }

  /** What is stored of a match, to be looked at at once. It needs no turn. */
  async peek(id: string): Promise<MatchLog | undefined> {
    const known = this.#hosted.get(id)?.log;
    if (known && (await this.store.read(id, known.head.version))?.length === 0) return known;
    const commits = await this.store.read(id, 0);
    return commits && new MatchLog(id, commits);
  }

  /** The seats of a match that have a subscriber, on any server. */
  async connectedTo(id: string): Promise<number[]> {
    const elsewhere = await this.store.connectedElsewhere(id);
    return [...new Set([...elsewhere, ...(this.#hosted.get(id)?.followers.seats ?? [])])].sort((a, b) => a - b);
  }

  /** Opens a match, if there is room. Its clocks need not wait for those who have `arrived`. */
  create(settings: Settings, change: Change, arrived: readonly number[]): Promise<HostedMatch> {
    const { edition } = this.rules;
    return this.queue.run([OPENING], async () => {
      const { maxMatches, maxMatchesPerAddress } = this.settings;
      const { all, owned } = await this.store.countUnfinished(settings.owner);
      if (all >= maxMatches) throw noRoom("The server", maxMatches);
      if (owned >= maxMatchesPerAddress) throw noRoom("Your address", maxMatchesPerAddress);
      const id = randomBytes(ID_BYTES).toString("hex");
      const timing = settings.timeLimit && { now: this.store.now(), arrived };
      const commit = { version: 1, at: Date.now(), settings, change, timing };
      await this.store.append(id, commit, undefined);
      const hosted = this.#host(new MatchLog(id, [commit]));
      hosted.edition = hosted.log.checkedUnder = edition;
      hosted.movesBots = true;
      if (change.status.isBotDue) void this.inBackground(id);
      return hosted;
    });
  }

  /** Ends a match for good. Its record stays, and is closed even if the rules can no longer read it. */
  async close(hosted: HostedMatch, reason = CLOSED): Promise<void> {
    // The steps of the same batch have not been announced yet.
    await this.#tellFollowers(hosted);
    const { status } = hosted.head;
    const lines = status.ending ? [] : [await hosted.ask(questions.closingLine, {}).catch(() => stoppedLine(status))];
    await hosted.commit({ change: { lines, patch: [], revisions: [], status }, isClosed: true });
    this.#drop(hosted, reason);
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

  inTurn<T>(id: string, work: () => Promise<T>): Promise<T> {
    return this.queue.run([id], () => this.retrying(work));
  }

  /** Does work that no request waits for in a match's turn, and brings its followers up to date. */
  inBackground(id: string, work?: (hosted: HostedMatch) => unknown): Promise<void> {
    return this.inTurn(id, async () => {
      const hosted = await this.load(id);
      await hosted.adoptRules();
      await work?.(hosted);
      hosted.hasNews = true;
      await this.announce(id);
    }).catch((error) => this.#failed(error, id));
  }

  /** Tells all who follow a match of its changes, and lets its bots and clocks go on. Call it in the match's turn. */
  async announce(id: string): Promise<void> {
    const hosted = this.#hosted.get(id);
    try {
      while (hosted?.hasNews && this.#hosted.has(id)) {
        hosted.hasNews = false;
        this.#drivers.get(hosted)?.wake();
        await this.#tellFollowers(hosted);
        await this.store.setConnected(id, hosted.followers.seats);
        this.#failures.delete(id);
      }
    } catch (error) {
      this.#failed(error, id);
    }
  }

  answerWaits(id: string): Promise<void> | undefined {
    return this.#hosted.get(id)?.tell("wait");
  }

  /** Brings a match's followers up to date with a change that was not made here. */
  refresh(id: string): void {
    // A `subscribe` or a `wait` that is under way may have read the match before this change.
    if (this.#hosted.get(id)?.followers.size || this.queue.has(id)) void this.inBackground(id);
  }

  /** The same for all, after the rules were reloaded or the store was out of reach. */
  refreshAll(): void {
    for (const id of this.#hosted.keys()) this.refresh(id);
  }

  /** Logs a failure with its match and, if a command was under way, how to play that again. */
  report(thrown: unknown, hosted: HostedMatch | undefined, site?: Omit<RuleSite, "step">): void {
    const error = thrown instanceof RpcError ? (thrown.cause ?? thrown) : thrown;
    if (this.isClosed) return;
    if (!hosted || !(error instanceof RuleError || error instanceof InputError))
      return void this.settings.onError(error);
    const { id, head } = hosted;
    const { player, command } = error instanceof RuleError ? error : (site ?? {});
    let message = `Match ${id}: ${error.message}`;
    if (command) {
      const { file, fetch } = this.store.locateRecord(id);
      const path = this.rules.games.find(({ name }) => name === head.settings.game)?.path;
      const flags = `--at ${head.status.step} --player ${player} --command ${shellWord(JSON.stringify(command))}`;
      message = `${message.replace(/[.?!]?$/, (mark) => mark || ".")} To repeat it: ${fetch}turnlog trace ${shellWord(file)} ${flags}${path ? ` --game ${shellWord(path)}` : ""}`;
    }
    const isRule = error instanceof RuleError;
    this.settings.onError(
      isRule ? Object.assign(new RuleError("", error, error.cause), { message }) : new InputError(message),
    );
  }

  /** Ends all waits and subscriptions, and lets go of the store. The matches stay open for the next server. */
  async stop(): Promise<void> {
    this.isClosed = true;
    clearTimeout(this.#sweeper);
    for (const hosted of this.#hosted.values()) this.#drop(hosted);
    await Promise.all([this.store.close(), this.rules.close()]);
  }

  #host(log: MatchLog): HostedMatch {
    const hosted = new HostedMatch(log, this);
    this.#hosted.set(log.id, hosted);
    this.#drivers.set(hosted, new BotDriver(hosted, this));
    return hosted;
  }

  async #tellFollowers(hosted: HostedMatch): Promise<void> {
    if (hosted.followers.of("subscription").length > 0)
      await hosted.tell("subscription", await this.connectedTo(hosted.id));
    await hosted.tell("wait");
  }

  /** With a `reason`, the match has been closed. */
  #drop(hosted: HostedMatch, reason?: string): void {
    const { id, followers } = hosted;
    this.#hosted.delete(id);
    this.#failures.delete(id);
    this.#drivers.get(hosted)?.stop();
    followers.endAll(reason === undefined ? undefined : new RpcError("unknownMatch", reason));
    if (reason !== undefined) void this.store.setConnected(id, []);
    for (const workers of [this.rules.deciders, this.rules.thinkers]) workers.forget(id);
  }

  #failed(error: unknown, id: string): void {
    if (error instanceof RpcError && error.kind === "unknownMatch") return void this.#failures.delete(id);
    const message = messageOf(error instanceof RpcError ? (error.cause ?? error) : error);
    if (this.#failures.get(id) !== message) this.report(error, this.#hosted.get(id));
    this.#failures.set(id, message);
  }

  #sweepLater(): void {
    const sweep = async (): Promise<void> => {
      await this.#sweep().catch((error) => this.#failed(error, ""));
      this.#sweepLater();
    };
    if (!this.isClosed)
      this.#sweeper = setTimeout(sweep, Math.min(SWEEP_MS, this.settings.expireMs ?? SWEEP_MS)).unref();
  }

  async #sweep(): Promise<void> {
    await this.store.tick();
    await this.#wakeDue();
    for (const id of this.#failures.keys()) if (!this.queue.has(id)) this.refresh(id);
    for (const hosted of this.#hosted.values()) {
      const idleMs = hosted.head.status.ending ? IDLE_MS.finished : IDLE_MS.unfinished;
      const isInUse = hosted.followers.size > 0 || this.queue.has(hosted.id);
      if (!isInUse && performance.now() - hosted.usedAt > idleMs) this.#drop(hosted);
    }
    if (this.settings.expireMs !== undefined) await this.#expire(Date.now() - this.settings.expireMs);
    this.#failures.delete("");
  }

  /** Closes the matches that have not changed since then. */
  async #expire(idleSince: number): Promise<void> {
    const idle = await this.store.find({ idleSince });
    const unserved = new Set(idle.length > 0 ? await this.#findUnserved() : []);
    for (const id of idle.filter((id) => !unserved.has(id))) {
      this.inTurn(id, async () => {
        const hosted = await this.load(id);
        if (hosted.head.changedAt <= idleSince && !nextTimeout(hosted.head))
          await this.close(hosted, "The match has expired.");
      }).catch((error) => this.#failed(error, id));
    }
  }

  /** The matches whose game this server lacks. They are kept for one that has it. */
  #findUnserved(): Promise<string[]> {
    return this.store.find({ otherGamesThan: this.rules.games.map(({ name }) => name) });
  }

  /** Takes up the bots and the clocks that nobody has seen to, as when their server has died. */
  async #wakeDue(): Promise<void> {
    for (const id of await this.store.claimDue()) void this.inBackground(id, (hosted) => (hosted.movesBots = true));
  }
}

function noRoom(who: string, limit: number): RpcError {
  const matches = counted(limit, "unfinished match", "unfinished matches");
  return new RpcError("limitExceeded", `${who} is at its limit of ${matches}. Finish or close one first.`);
}
