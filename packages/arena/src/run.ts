import { InputError, messageOf, suggest } from "@turnlog/base";
import { writeWhole } from "@turnlog/base/node";
import type { ArenaReport, SprtBounds } from "@turnlog/bots";
import { distinctNames, type MatchResult, Standings, Tournament } from "@turnlog/bots/internal";
import type { Game, Metric } from "@turnlog/engine";
import { freshSeed } from "@turnlog/engine/internal";
import { assertKnown, unpack } from "@turnlog/loader";
import type { ArenaPlan, Executor, PlayedEntry } from "./batch.ts";
import { dispatch } from "./dispatch.ts";
import { fingerprintsOf } from "./fingerprints.ts";
import { ArenaJournal } from "./journal.ts";
import { clearFolder, prepareFolder, recordFile } from "./record-folder.ts";
import { connect } from "./redis/connection.ts";
import { QueueExecutor } from "./redis/queue-executor.ts";
import { localExecutor } from "./threads.ts";

/** Where to play: by default, on this machine's threads. */
export interface ExecutorSettings {
  readonly workers?: number;
  /** Where the queue is, and how long to wait without Redis or without a worker. */
  readonly redis?: { readonly url: string; readonly waitMs: number };
}

/** An arena as the command line describes it. */
export interface ArenaRequest extends Omit<ArenaPlan, "seed" | "keep" | "measures">, ExecutorSettings {
  readonly games: number;
  readonly seed?: string;
  readonly metric?: Metric;
  readonly sprt?: SprtBounds;
  readonly records?: string;
  /** The name of the bot whose losses alone are kept. */
  readonly lossesOf?: string;
  readonly resume?: boolean;
  readonly force?: boolean;
}

/** Whoever watches an arena. */
export interface ArenaObserver {
  readonly signal: AbortSignal;
  onProgress(games: number): void;
  onWarning(message: string): void;
  /** A rule threw in this match. The error follows. */
  onBrokenMatch(record: string): void;
}

export interface ArenaOutcome {
  readonly report: ArenaReport;
  readonly isComplete: boolean;
  /** How many matches share a seed. */
  readonly roundLength: number;
  /** How many sides a match has. */
  readonly sides: number;
}

/** Runs an arena on threads or a queue, keeping its records and its progress on disk. */
export async function executeArena(game: Game, request: ArenaRequest, observer: ArenaObserver): Promise<ArenaOutcome> {
  const { bots, setup, maxSteps, deadlineMs, startupMs, records, games } = request;
  const terms = { bots, setup, maxSteps, deadlineMs, startupMs, keep: keepOf(request) };
  const identity = { ...terms, game: game.name, seed: request.seed, records };
  const journal = new ArenaJournal(identity, await fingerprintsOf(game, bots, true));
  const earlier = journal.progress;
  const resumed = request.resume && earlier?.changed.length === 0 ? earlier : undefined;
  const plan = { ...terms, seed: resumed?.seed ?? request.seed ?? freshSeed() };
  const tournament = new Tournament(game, plan);
  const standings = new Standings(tournament, request);
  const isComplete = (): boolean => standings.games >= games || standings.isSettled;
  for (const spec of bots) await assertKnown(game, spec, tournament.players);
  if (records !== undefined) prepareFolder(records, Boolean(request.force || resumed));

  if (resumed) {
    journal.adopt(resumed);
    for (const result of resumed.results()) {
      if (isComplete()) break;
      standings.add(result);
    }
  } else if (request.resume && earlier) {
    const changed = earlier.changed.join(" and ");
    observer.onWarning(
      `Cannot resume, because ${changed} changed after the arena began. It starts from the beginning.`,
    );
  } else if (earlier?.changed.length === 0) {
    observer.onWarning("This arena was interrupted before. It starts again; with --resume it would go on instead.");
  } else if (request.resume) {
    observer.onWarning("No arena with these settings was interrupted in this folder, so it starts from the beginning.");
  }

  let canSave = true;
  const save = (results: readonly MatchResult[]): void => {
    try {
      if (canSave) journal.append(plan.seed, results);
    } catch (error) {
      canSave = false;
      observer.onWarning(`${messageOf(error)} The arena goes on, but --resume would have to play the rest again.`);
    }
  };
  const count = (entry: PlayedEntry): void => {
    const { result, record } = entry;
    throwIfBroken(entry, observer);
    if (records !== undefined && (request.force || resumed) && standings.games === 0) {
      // Not before now, so that an arena which cannot start costs nothing.
      clearFolder(records);
      journal.discardOthers();
    }
    if (records !== undefined && record !== undefined) {
      // An interrupted run may have written this record already.
      writeWhole(recordFile(records, result.index + 1), record, { force: resumed !== undefined });
    }
    standings.add(result);
  };

  if (!isComplete()) {
    const executor = await openExecutor(game, request, games - standings.games, observer);
    try {
      observer.onProgress(standings.games);
      // The seed is saved at once, as a record may be written before the first result is.
      if (records !== undefined) save([]);
      for await (const entries of dispatch(executor, plan, { from: standings.games, to: games }, observer.signal)) {
        for (const entry of entries) if (!isComplete()) count(entry);
        if (isComplete()) break;
        save(entries.map(({ result }) => result));
        observer.onProgress(standings.games);
      }
    } finally {
      await executor.close();
    }
  }
  if (isComplete()) journal.discard();
  return {
    report: standings.report,
    isComplete: isComplete(),
    roundLength: tournament.round.length,
    sides: tournament.teams.length,
  };
}

/** Threads or a queue, for so many matches. */
export async function openExecutor(
  game: Game,
  { redis, workers }: ExecutorSettings,
  matches: number,
  observer: ArenaObserver,
): Promise<Executor> {
  if (redis) return new QueueExecutor(game, await connect(redis.url), redis.waitMs, observer.onWarning);
  return localExecutor(game, workers && Math.min(workers, matches));
}

/** Throws what a rule threw in a match, once the observer has its record. */
export function throwIfBroken({ record, thrown }: PlayedEntry, observer: ArenaObserver): void {
  if (!thrown) return;
  if (record !== undefined) observer.onBrokenMatch(record);
  throw unpack(thrown);
}

function keepOf({ records, lossesOf, bots }: ArenaRequest): ArenaPlan["keep"] {
  if (lossesOf === undefined) return records === undefined ? undefined : "all";
  if (records === undefined)
    throw new InputError("--losses picks the matches that --records keeps. Add --records DIR.");
  const names = distinctNames(bots);
  if (names.includes(lossesOf)) return names.indexOf(lossesOf);
  throw new InputError(`--losses names "${lossesOf}", which is not in --bots. ${suggest(lossesOf, names, "bots")}`);
}
