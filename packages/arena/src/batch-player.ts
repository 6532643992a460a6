import type { Seat } from "@turnlog/bots";
import { fateOf, type MatchResult, Tournament } from "@turnlog/bots/internal";
import type { Match } from "@turnlog/engine";
import { closeBots, type GameOrigin, loadBot, loadGameFrom, pack } from "@turnlog/loader";
import { type Ending, formatRecord } from "@turnlog/record";
import { formatRecordIfPossible } from "@turnlog/record/internal";
import type { ArenaBatch, ArenaPlan, PlayedBatch, PlayedEntry } from "./batch.ts";
import type { Fingerprints } from "./fingerprints.ts";
import type { PastMatch } from "./stats/measure.ts";
import { Summarizer } from "./stats/summary.ts";

/** A batch, with where this machine finds its game and bots. */
export interface BatchTask extends ArenaBatch {
  readonly origin: GameOrigin;
  readonly specs: readonly string[];
  /** For a thread that outlives an arena: when this changes, the game and the bots are loaded again. */
  readonly code?: Fingerprints;
}

interface Loaded {
  readonly key: string;
  readonly tournament: Tournament;
  readonly bots: readonly Seat[];
  readonly summarizer: Summarizer | undefined;
}

/** Plays batches in this thread, one at a time. It keeps its bots from one to the next. */
export class BatchPlayer {
  readonly #closing = new AbortController();
  #loaded: Loaded | undefined;

  async play(task: BatchTask): Promise<PlayedBatch> {
    const { signal } = this.#closing;
    const { tournament, bots, summarizer } = await this.#load(task);
    const began = performance.now();
    const entries: PlayedEntry[] = [];
    for (let index = task.from; index < task.to; index++) {
      const { result, match, ending, error } = await tournament.play(index, bots, signal);
      signal.throwIfAborted();
      const isRecorded = error || isKept(tournament, result, task.plan.keep);
      const record = isRecorded ? recordOf(match, ending, Boolean(error)) : undefined;
      const summary = error ? undefined : summarizer?.summarize(match.players, pastOf(match));
      entries.push({ result, record, summary, thrown: error && pack(error) });
      if (error) break;
    }
    return { entries, ms: performance.now() - began };
  }

  /** Gives up the batch under way, and ends the bots. */
  close(): Promise<void> {
    this.#closing.abort();
    return closeBots(this.#loaded?.bots ?? []);
  }

  async #load({ origin, specs, plan, code }: BatchTask): Promise<Loaded> {
    const key = JSON.stringify([origin, specs, plan, code]);
    if (this.#loaded?.key === key) return this.#loaded;
    await closeBots(this.#loaded?.bots ?? []);
    const tournament = new Tournament(await loadGameFrom(origin), plan);
    const settings = { startupMs: plan.startupMs, isolate: true };
    const bots: Seat[] = [];
    for (const spec of specs) bots.push(await loadBot(tournament.game, spec, tournament.players, settings));
    this.#loaded = {
      key,
      tournament,
      bots,
      summarizer: plan.measures && new Summarizer(tournament.game, plan.measures),
    };
    return this.#loaded;
  }
}

function pastOf(match: Match): PastMatch {
  return { length: match.stepCount, step: (step) => match.step(step), stateAt: (step) => match.stateAt(step) };
}

function recordOf(match: Match, ending: Ending, hasFailed: boolean): string | undefined {
  return hasFailed ? formatRecordIfPossible(match, ending) : formatRecord(match, ending);
}

function isKept(tournament: Tournament, result: MatchResult, keep: ArenaPlan["keep"]): boolean {
  if (typeof keep !== "number") return keep === "all";
  const [{ teams }, lineup] = [tournament, tournament.lineupOf(result.index)];
  return teams.some((team) => lineup[team[0]] === keep && ["losses", "faults"].includes(fateOf(result, teams, team)));
}
