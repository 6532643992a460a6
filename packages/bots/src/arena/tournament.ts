import { type Game, type Match, RuleError, startMatch } from "@turnlog/engine";
import type { Ending } from "@turnlog/record";
import { hashState } from "@turnlog/record/internal";
import { BotLoop } from "../play/bot-loop.ts";
import { errorEnding } from "../play/endings.ts";
import { PlainKeeper } from "../play/keeper.ts";
import type { Seat } from "../play/seat.ts";
import { leaversOf, type MatchResult } from "./result.ts";
import { distinctNames, type Lineup, roundOf } from "./schedule.ts";

/** Where an arena stops a match unless told otherwise, so that two bots that never finish do not hang it. */
export const DEFAULT_MAX_STEPS = 10_000;

/** All that decides an arena's results, but for the game and the bots' code. */
export interface TournamentSettings {
  readonly bots: readonly string[];
  readonly seed: string;
  readonly setup?: unknown;
  readonly maxSteps?: number;
  readonly deadlineMs?: number;
}

export interface ArenaMatch {
  readonly result: MatchResult;
  readonly match: Match;
  readonly ending: Ending;
  readonly error?: RuleError;
}

/** An endless schedule. A match depends on its index alone, so any thread or machine can play any part of it. */
export class Tournament {
  readonly names: readonly string[];
  readonly players: number;
  readonly round: readonly Lineup[];

  constructor(
    readonly game: Game,
    readonly terms: TournamentSettings,
  ) {
    this.names = distinctNames(terms.bots);
    this.players = startMatch(game, { seed: `${terms.seed}-1`, setup: terms.setup }).players;
    this.round = roundOf(terms.bots.length, this.players);
  }

  lineupOf(index: number): Lineup {
    return this.round[index % this.round.length];
  }

  /** Rounds count from 1. */
  roundOf(index: number): number {
    return Math.floor(index / this.round.length) + 1;
  }

  seedOf(index: number): string {
    return `${this.terms.seed}-${this.roundOf(index)}`;
  }

  /** `bots` are in the order of the terms. */
  async play(index: number, bots: readonly Seat[], signal?: AbortSignal): Promise<ArenaMatch> {
    const { setup, maxSteps = DEFAULT_MAX_STEPS, deadlineMs } = this.terms;
    const lineup = this.lineupOf(index);
    const match = startMatch(this.game, {
      seed: this.seedOf(index),
      setup,
      names: lineup.map((bot) => this.names[bot]),
    });
    const seats = lineup.map((bot) => bots[bot]);
    const loop = new BotLoop(new PlainKeeper(match), { isSeedShared: this.round.length > 1 });
    try {
      return played(index, match, await loop.run(seats, { maxSteps, deadlineMs, signal }));
    } catch (error) {
      if (error instanceof RuleError) return { ...played(index, match, errorEnding(error)), error };
      throw error;
    }
  }
}

function played(index: number, match: Match, ending: Ending): ArenaMatch {
  const { end, outcome } = ending;
  const [steps, hash] = [match.stepCount, hashState(match.state)];
  const result = {
    index,
    end,
    steps,
    winners: outcome?.winners ?? [],
    scores: outcome?.scores,
    left: leaversOf(match, ending),
    hash,
  };
  return { result: end === "finished" ? { ...result, values: valuesOf(match) } : result, match, ending };
}

// A faulty `evaluate` must not stop an arena whose bots do not use it.
function valuesOf(match: Match): MatchResult["values"] {
  const { game, names } = match;
  if (!game.evaluate) return undefined;
  try {
    const { state } = match.simulate();
    const values = names.map((_, seat) => game.evaluate?.(state, seat) ?? Number.NaN);
    return values.every((value) => typeof value === "number" && value >= 0 && value <= 1) ? values : null;
  } catch {
    return null;
  }
}
