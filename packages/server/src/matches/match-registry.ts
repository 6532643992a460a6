import { randomBytes } from "node:crypto";
import { counted, suggest } from "@turnlog/base";
import { DEFAULT_MAX_STEPS } from "@turnlog/bots/internal";
import { updateOf } from "@turnlog/client/internal";
import type { Game, Match, Refusal, Viewer } from "@turnlog/engine";
import { hasLeft } from "@turnlog/engine/internal";
import { FORFEITED, Table } from "@turnlog/table";
import type { ServerBots } from "../bots.ts";
import { type Monitor, type PreparedReply, replayingTimeOf } from "../monitor.ts";
import { cannotGoOn, RpcError } from "../rpc/errors.ts";
import { explain } from "../rpc/explain.ts";
import { Clocks } from "./clocks.ts";
import type { MatchSettings, MatchStore, Move, OpenMatch } from "./open-match.ts";
import { ServedKeeper } from "./served-keeper.ts";
import { type Subscription, Subscriptions } from "./subscriptions.ts";
import { hashOf, hashTokens, issueTokens, NO_TOKENS, type Tokens } from "./tokens.ts";
import { Waits } from "./waits.ts";

const RULES_FAILED = "Its move could not be played. The server's log says why.";
const ID_BYTES = 8;
/** How often to look for matches that have expired, at the least. */
const MAX_SWEEP_MS = 10_000;
const SWEEPS_PER_EXPIRY = 4;

export interface RegistrySettings {
  readonly games: ReadonlyMap<string, Game>;
  readonly store: MatchStore;
  readonly monitor: Monitor;
  readonly bots: ServerBots;
  readonly maxMatches: number;
  readonly expireMs: number | undefined;
  readonly operatorToken: string | undefined;
  onError(error: unknown): void;
  /** More fields for an update. `from` is the last step that the subscriber has. */
  extendUpdate?(open: OpenMatch, viewer: Viewer, from: number): object;
  hasEmptySeat?(open: OpenMatch): boolean;
}

/** What a match is opened with, besides its game. */
export type Seating = Pick<MatchSettings, "bots" | "turnMs" | "data">;

/** The games on offer and the matches that are open. A client's names are only ever looked up here. */
export class MatchRegistry {
  readonly games: ReadonlyMap<string, Game>;
  readonly monitor: Monitor;
  readonly waits = new Waits();
  readonly subscriptions: Subscriptions;
  readonly bots: ServerBots;
  readonly #clocks = new Clocks((open, player) =>
    this.act(`timeout ${open.id}`, () => this.tableOf(open).leave({ player, cause: "timeout" })),
  );
  readonly #tables = new Map<OpenMatch, Table>();
  readonly #settings: RegistrySettings;
  readonly #matches = new Map<string, OpenMatch>();
  readonly #unannounced = new Set<OpenMatch>();
  readonly #sweeper: NodeJS.Timeout | undefined;

  constructor(settings: RegistrySettings) {
    const { games, monitor, bots, store, expireMs, onError } = settings;
    this.games = games;
    this.monitor = monitor;
    this.#settings = settings;
    this.bots = bots;
    this.subscriptions = new Subscriptions({
      updateFor: (open, subscription, connected) => this.#updateFor(open, subscription, connected),
      explain: (thrown, seesSecrets) => explain(thrown, seesSecrets, onError),
      onHangUp: (open) => this.act(`presence ${open.id}`, () => this.touch(open)),
    });
    for (const open of store.restore()) this.#matches.set(open.id, open);
    if (expireMs === undefined) return;
    this.#sweeper = setInterval(() => this.#expire(expireMs), Math.min(MAX_SWEEP_MS, expireMs / SWEEPS_PER_EXPIRY));
    this.#sweeper.unref();
  }

  /** Starts the clocks and the bots of the matches that were left open. With `readAll`, it reports every damaged one. */
  resume(readAll: boolean): void {
    for (const open of this.#matches.values()) {
      const { bots, turnMs } = open.settings;
      if (!readAll && !bots && !turnMs) continue;
      try {
        this.monitor.begin(`read ${open.id}`);
        open.load();
        this.touch(open);
      } catch (error) {
        // It is served all the same, so that its clients learn that it is damaged, and it goes on once mended.
        this.#settings.onError(cannotGoOn(open.id, error));
      }
    }
    this.announce();
  }

  /** Whether a match stands where a change was to take it. One that cannot be read does not. */
  hasReached({ match: id, revision }: PreparedReply): boolean {
    const open = this.#matches.get(id);
    if (!open || revision === "closed") return !open && revision === "closed";
    const stands = this.#logging(() => {
      this.monitor.begin(`read ${id}`);
      return open.revision >= revision;
    });
    return stands === true;
  }

  game(name: string): Game {
    const game = this.games.get(name);
    if (game) return game;
    throw new RpcError("invalidParams", `This server has no such game. ${suggest(name, this.games.keys(), "games")}`);
  }

  find(id: string): OpenMatch {
    const open = this.#matches.get(id);
    if (open) return open;
    throw new RpcError("unknownMatch", "No open match has that id.");
  }

  matches(): OpenMatch[] {
    return [...this.#matches.values()];
  }

  isOperatorToken(token: string): boolean {
    const { operatorToken } = this.#settings;
    return operatorToken !== undefined && hashOf(token) === hashOf(operatorToken);
  }

  /** Opens the match that `start` makes, if there is room. Its tokens are known only to the caller. */
  open(
    start: () => Match,
    needsTokens: boolean,
    seating: Seating = {},
    beforeKeeping?: (id: string, match: Match, tokens: Tokens | undefined) => void,
  ): { open: OpenMatch; tokens?: Required<Tokens> } {
    const { maxMatches, store } = this.#settings;
    if (this.#matches.size >= maxMatches) {
      const limit = counted(maxMatches, "open match", "open matches");
      throw new RpcError("limitExceeded", `The server is at its limit of ${limit}. Close one first.`);
    }
    const match = start();
    if (seating.bots) this.bots.assertSeatable(match, seating.bots);
    const id = randomBytes(ID_BYTES).toString("hex");
    const tokens = needsTokens ? issueTokens(match.players) : undefined;
    const tokenHashes = tokens ? hashTokens(tokens) : NO_TOKENS;
    beforeKeeping?.(id, match, tokens);
    const open = store.add(id, { game: match.game.name, tokenHashes, ...seating }, match);
    this.#matches.set(id, open);
    this.touch(open);
    return { open, tokens };
  }

  /** Who sits at a match. Seats leave through it, and it plays the bots. */
  tableOf(open: OpenMatch): Table {
    const table = this.#tables.get(open) ?? this.#newTable(open);
    this.#tables.set(open, table);
    return table;
  }

  /** Plays a request's command, which comes with a receipt that must be kept along with its step. */
  play(open: OpenMatch, move: Move): Refusal | undefined {
    const refusal = this.tableOf(open).refusalFor(move.player);
    if (refusal) return refusal;
    const result = open.play(move);
    return result.ok ? this.changed(open) : result.refusal;
  }

  /** Takes back one step, whoever played it. */
  undo(open: OpenMatch): Refusal | undefined {
    if (open.forfeit) return FORFEITED;
    if (open.match.stepCount === 0) return { code: "nothing-to-undo", message: "No step has been played." };
    new ServedKeeper(open, this).undo();
  }

  close(open: OpenMatch, reason = "The match was closed."): void {
    open.close();
    this.#matches.delete(open.id);
    this.#dismiss(open, reason);
  }

  /** Gives the present job time to go through the whole of a match. */
  allowReplayOf(open: OpenMatch): void {
    this.monitor.allow(replayingTimeOf(open.match.stepCount));
  }

  /** Begins a job that only looks. If it hangs, everyone who wants the same fails at once. */
  beginLooking(open: OpenMatch, viewer: Viewer, what: string): void {
    this.monitor.begin(`${what} ${open.id} ${open.revision} ${viewer}`);
  }

  /** Has the next `announce` look at a match. */
  touch(open: OpenMatch): void {
    this.#unannounced.add(open);
  }

  /** Tells all who follow a match of its changes. It comes after the reply, as a rule that hangs here undoes nothing. */
  announce(): void {
    for (const open of this.#unannounced) {
      this.#unannounced.delete(open);
      if (open.settings.turnMs !== undefined) {
        this.#logging(() => {
          this.beginLooking(open, "all", "clocks");
          if (!this.#settings.hasEmptySeat?.(open)) this.#clocks.changed(open);
        });
      }
      this.subscriptions.changed(open);
      this.waits.changed(open);
      this.#logging(() => this.#wakeBots(open));
    }
  }

  act<T>(job: string, work: () => T): T | undefined {
    const result = this.#logging(() => {
      this.monitor.begin(job);
      return work();
    });
    this.announce();
    return result;
  }

  suspend(): void {
    clearInterval(this.#sweeper);
    for (const open of this.#matches.values()) {
      this.monitor.allow(0);
      this.#dismiss(open, "The server has stopped.", false);
      open.suspend();
    }
    this.#matches.clear();
    this.bots.close().catch(this.#settings.onError);
    this.#settings.store.release();
  }

  /** Notes that a match has changed. */
  changed(open: OpenMatch): undefined {
    open.changedAt = Date.now();
    this.touch(open);
  }

  #newTable(open: OpenMatch): Table {
    const { game, names, stepCount } = open.match;
    const specs = names.map((_, seat) => open.settings.bots?.[seat]);
    return new Table(new ServedKeeper(open, this), {
      seats: specs.map((spec, seat) => (spec ? this.bots.seat(game, spec, seat) : undefined)),
      botNamed: (name, seat) => this.bots.seat(game, name, seat),
      deadlineMs: this.bots.deadlineMs,
      maxUnattendedSteps: specs.every(Boolean) ? DEFAULT_MAX_STEPS - stepCount : undefined,
      onError: (error) => this.#botsFailed(open, error),
    });
  }

  #wakeBots(open: OpenMatch): void {
    const { bots } = open.settings;
    // With nobody to wait for, a game that has no end would go on for ever.
    if (bots?.every(Boolean) && open.match.stepCount >= DEFAULT_MAX_STEPS) return;
    if (bots || open.match.departures.length > 0) this.tableOf(open).wake();
  }

  /** The bot that has to act leaves, or the people at the match would wait for ever. */
  #botsFailed(open: OpenMatch, error: unknown): void {
    this.#settings.onError(error instanceof RpcError ? (error.cause ?? error) : error);
    this.act(`fail ${open.id}`, () => {
      const { match, settings } = open;
      const player = match.active.find((seat) => settings.bots?.[seat] && !hasLeft(match, seat));
      if (player !== undefined) this.tableOf(open).leave({ player, cause: "fault", reason: RULES_FAILED });
    });
  }

  #dismiss(open: OpenMatch, reason: string, isForGood = true): void {
    this.#unannounced.delete(open);
    this.#clocks.stop(open);
    this.#tables.get(open)?.close();
    this.#tables.delete(open);
    this.waits.dismiss(open, reason);
    this.subscriptions.dismiss(open, isForGood ? reason : undefined);
  }

  #expire(expireMs: number): void {
    const expired = this.matches().filter(({ changedAt }) => Date.now() - changedAt >= expireMs);
    for (const open of expired) this.act(`expire ${open.id}`, () => this.close(open, "The match has expired."));
  }

  #updateFor(
    open: OpenMatch,
    { viewer, sentences, revision: since }: Subscription,
    connected: readonly number[],
  ): object {
    this.beginLooking(open, viewer, sentences ? "sentences" : "update");
    const { id, match, revision, forfeit, settings } = open;
    const from = since === undefined ? 0 : open.lastStepStandingSince(since);
    this.monitor.allow(replayingTimeOf(match.stepCount - from));
    const table = { match: id, revision, connected, bots: settings.bots, timeLeftMs: this.#clocks.timeLeft(open) };
    const update = updateOf(match, viewer, { from, sentences, forfeit });
    // Spreading several objects into one takes longer than most games' steps.
    return Object.assign(table, update, this.#settings.extendUpdate?.(open, viewer, from));
  }

  #logging<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      this.#settings.onError(error instanceof RpcError ? (error.cause ?? error) : error);
    }
  }
}
