// Where the matches for statistics come from: the arena's threads or machines, or records.

import { InputError } from "@turnlog/base";
import { leaversOf, Tournament } from "@turnlog/bots/internal";
import type { Game } from "@turnlog/engine";
import { parseSetup, withoutLeavers } from "@turnlog/engine/internal";
import { assertKnown } from "@turnlog/loader";
import type { Ending, Timeline } from "@turnlog/record";
import type { ArenaPlan } from "../batch.ts";
import { dispatch } from "../dispatch.ts";
import { type ArenaObserver, type ExecutorSettings, openExecutor, throwIfBroken } from "../run.ts";
import type { NamedMeasure } from "./measure.ts";
import type { CountedMatch } from "./statistics.ts";
import { Summarizer } from "./summary.ts";

/** Fresh matches, as the command line describes them. Every setup gets the same seeds. */
export interface StatsRequest extends Omit<ArenaPlan, "setup" | "keep">, ExecutorSettings {
  readonly setups: readonly unknown[];
  /** For each setup. */
  readonly games: number;
  readonly measures: NamedMeasure[];
}

/** Plays the matches, and yields them in the schedule's order until the observer's signal is aborted. */
export async function* playedMatches(
  game: Game,
  request: StatsRequest,
  observer: ArenaObserver,
): AsyncGenerator<CountedMatch> {
  const { bots, seed, maxSteps, deadlineMs, startupMs, measures, games, setups } = request;
  const plans = setups.map((setup) => ({ bots, seed, setup, maxSteps, deadlineMs, startupMs, measures }));
  // Whatever is wrong with a setup, a bot or an expression is told before anything is played.
  const tournaments = plans.map((plan) => new Tournament(game, plan));
  for (const spec of bots) await assertKnown(game, spec, tournaments[0].players);
  new Summarizer(game, measures);

  const executor = await openExecutor(game, request, games, observer);
  try {
    for (const [group, tournament] of tournaments.entries()) {
      const setup = parseSetup(game, setups[group]);
      const identity = { game: game.name, rulesVersion: game.rulesVersion, setup, teams: tournament.teams };
      for await (const entries of dispatch(executor, plans[group], { from: 0, to: games }, observer.signal)) {
        for (const entry of entries) {
          throwIfBroken(entry, observer);
          const { result, summary } = entry;
          const names = tournament.lineupOf(result.index).map((bot) => tournament.names[bot]);
          if (summary?.uses.length !== names.length || summary.measures.length !== measures.length) {
            throw new InputError("A worker sent no statistics with its results. Is it the same version of turnlog?");
          }
          const place = { match: result.index + 1, seed: tournament.seedOf(result.index), names };
          yield { ...identity, ...result, ...summary, ...place };
          observer.onProgress(group * games + result.index + 1);
        }
      }
    }
  } finally {
    await executor.close();
  }
}

/** Makes a function that counts a record. Without a closing line, its last state says whether the match was finished. */
export function recordCounter(measures: readonly NamedMeasure[]): (timeline: Timeline) => CountedMatch {
  const summarizers = new Map<string, Summarizer>();
  return (timeline) => {
    const { game, length, record, teams } = timeline;
    const { seed, names, setup, rulesVersion } = record.header;
    const { end, outcome } = record.ending ?? endingOf(timeline);
    const summarizer = summarizers.get(game.name) ?? new Summarizer(game, measures);
    summarizers.set(game.name, summarizer);
    return {
      ...{ game: game.name, rulesVersion, setup, teams, match: record.file, seed, names, steps: length },
      ...{ end, left: leaversOf(record, record.ending), winners: outcome?.winners ?? [], scores: outcome?.scores },
      ...summarizer.summarize(names.length, timeline),
    };
  };
}

function endingOf(timeline: Timeline): Ending {
  const { game, record, length } = timeline;
  const outcome = game.outcome(timeline.stateAt(length));
  return outcome
    ? { end: "finished", outcome: withoutLeavers(outcome, record.departures, timeline.teams) }
    : { end: "stopped" };
}
