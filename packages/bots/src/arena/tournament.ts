import { type Game, type Match, RuleError, startMatch, type Teams } from "@turnlog/engine";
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
  readonly teams: Teams;
  /** One bot plays all the seats of a side. */
  readonly round: readonly Lineup[];

  constructor(
    readonly game: Game,
    readonly terms: TournamentSettings,
  ) {
    this.names = distinctNames(terms.bots);
    const { players, teams, names } = startMatch(game, { seed: `${terms.seed}-1`, setup: terms.setup });
    const sides = names.map((_, seat) => teams.findIndex((team) => team.includes(seat)));
    this.players = players;
    this.teams = teams;
    this.round = roundOf(terms.bots.length, teams.length).map((bots) => sides.map((side) => bots[side]));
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
  const [steps, hash, left] = [match.stepCount, hashState(match.state), leaversOf(match, ending)];
  const result = { index, end, steps, winners: outcome?.winners ?? [], scores: outcome?.scores, left, hash };
  return { result, match, ending };
}
