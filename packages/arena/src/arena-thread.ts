// What each thread of an arena runs. It plays one batch at a time, and keeps its bots from one to the next.

import type { Seat } from "@turnlog/bots";
import { fateOf, type MatchResult, Tournament } from "@turnlog/bots/internal";
import type { Match } from "@turnlog/engine";
import { closeBots, loadBot, loadGameFrom, pack } from "@turnlog/loader";
import { formatRecord } from "@turnlog/record";
import { formatRecordIfPossible } from "@turnlog/record/internal";
import type { ArenaPlan, BatchTask, PlayedBatch, PlayedEntry } from "./batch.ts";
import type { PastMatch } from "./stats/measure.ts";
import { Summarizer } from "./stats/summary.ts";

interface Loaded {
  readonly key: string;
  readonly tournament: Tournament;
  readonly bots: readonly Seat[];
  readonly summarizer: Summarizer | undefined;
}

const closing = new AbortController();
let loaded: Loaded | undefined;

export default async function play(task: BatchTask): Promise<PlayedBatch> {
  const { tournament, bots, summarizer } = await load(task);
  const began = performance.now();
  const entries: PlayedEntry[] = [];
  for (let index = task.from; index < task.to; index++) {
    const { result, match, ending, error } = await tournament.play(index, bots, closing.signal);
    closing.signal.throwIfAborted();
    if (error) {
      entries.push({ result, record: formatRecordIfPossible(match, ending), thrown: pack(error) });
      break;
    }
    const record = isKept(tournament, result, task.plan.keep) ? formatRecord(match, ending) : undefined;
    entries.push({ result, record, summary: summarizer?.summarize(match.players, pastOf(match)) });
  }
  return { entries, ms: performance.now() - began };
}

/** Gives up the batch under way, and ends the bots. */
export function close(): Promise<void> {
  closing.abort();
  return closeBots(loaded?.bots ?? []);
}

async function load({ origin, specs, plan, code }: BatchTask): Promise<Loaded> {
  const key = JSON.stringify([origin, specs, plan, code]);
  if (loaded?.key === key) return loaded;
  await closeBots(loaded?.bots ?? []);
  const tournament = new Tournament(await loadGameFrom(origin), plan);
  const settings = { startupMs: plan.startupMs, isolate: true };
  const bots: Seat[] = [];
  for (const spec of specs) bots.push(await loadBot(tournament.game, spec, tournament.players, settings));
  loaded = { key, tournament, bots, summarizer: plan.measures && new Summarizer(tournament.game, plan.measures) };
  return loaded;
}

function pastOf(match: Match): PastMatch {
  return { length: match.stepCount, step: (step) => match.step(step), stateAt: (step) => match.stateAt(step) };
}

function isKept(tournament: Tournament, result: MatchResult, keep: ArenaPlan["keep"]): boolean {
  if (typeof keep !== "number") return keep === "all";
  const [{ teams }, lineup] = [tournament, tournament.lineupOf(result.index)];
  return teams.some((team) => lineup[team[0]] === keep && ["losses", "faults"].includes(fateOf(result, teams, team)));
}
