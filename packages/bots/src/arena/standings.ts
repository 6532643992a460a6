import { counted, InputError, sha256 } from "@turnlog/base";
import { type Metric, worthOf } from "@turnlog/engine";
import { ClusteredMean, type Interval } from "../statistics/clustered-mean.ts";
import { rate } from "./elo.ts";
import type { ArenaReport, BotReport } from "./report.ts";
import { type Fate, fateOf, isDraw, type MatchResult } from "./result.ts";
import { Scoring } from "./scoring.ts";
import type { SprtBounds } from "./sprt.ts";
import type { Tournament } from "./tournament.ts";

const DIGEST_LENGTH = 32;

interface Tally {
  readonly fates: Record<Fate, number>;
  readonly shares: ClusteredMean;
  readonly scores: ClusteredMean;
  timeouts: number;
  firstFault?: BotReport["firstFault"];
}

/** Adds up results. They must come in the schedule's order, so that nothing depends on who played them. */
export class Standings {
  games = 0;
  /** Whether a sequential test has come to its end. */
  isSettled = false;
  readonly #tournament: Tournament;
  readonly #tallies: Tally[];
  readonly #scoring: Scoring;
  readonly #winsBySeat: number[];
  readonly #digest = sha256();
  #draws = 0;
  #unfinished = 0;

  constructor(tournament: Tournament, { sprt, metric }: { readonly sprt?: SprtBounds; readonly metric?: Metric }) {
    const { names, players } = tournament;
    if (sprt && names.length !== 2) throw new InputError(`A sequential test compares two bots, not ${names.length}.`);
    this.#tournament = tournament;
    this.#scoring = new Scoring(tournament, metric, sprt);
    this.#winsBySeat = new Array(players).fill(0);
    this.#tallies = names.map(() => ({
      fates: { wins: 0, draws: 0, losses: 0, faults: 0, unfinished: 0 },
      shares: new ClusteredMean(),
      scores: new ClusteredMean(),
      timeouts: 0,
    }));
  }

  add(result: MatchResult): void {
    const { teams, round } = this.#tournament;
    const { index, end, steps, winners, scores, left, hash } = result;
    if (index !== this.games) throw new RangeError(`Match ${index} came when ${this.games} was due`);
    this.games++;
    this.#digest.update(`${end} ${steps} ${winners} ${scores} ${left.at(0)?.player} ${hash}\n`);
    if (end === "stopped") this.#unfinished++;
    if (isDraw(result, teams)) this.#draws++;
    for (const team of teams) this.#addSide(result, team);
    this.#scoring.add(result);
    if (this.games % round.length !== 0) return;
    this.#scoring.endRound();
    this.isSettled = this.#scoring.meetings.isSettled;
  }

  get report(): ArenaReport {
    const { game, terms, names } = this.#tournament;
    const { metric, meetings, warnings } = this.#scoring;
    const ratings = rate(names.length, meetings);
    const hasScores = this.#tallies.some(({ scores }) => scores.count > 0);
    const bots = this.#tallies.map(({ fates, shares, scores, timeouts, firstFault }, bot): BotReport => {
      const { elo, low, high } = ratings[bot];
      return {
        name: names[bot],
        played: shares.count + fates.unfinished,
        ...fates,
        timeouts,
        meanScore: hasScores ? scores.mean : shares.mean,
        meanScoreInterval: hasScores ? scores.interval : widened(shares.shareInterval, shares.count, fates.unfinished),
        elo: toTenths(elo),
        eloInterval: [toTenths(low), toTenths(high)],
        firstFault,
      };
    });
    return {
      game: game.name,
      seed: terms.seed,
      metric,
      games: this.games,
      unfinished: this.#unfinished,
      draws: this.#draws,
      winsBySeat: [...this.#winsBySeat],
      bots,
      headToHead: meetings.headToHead,
      sprt: meetings.sprt,
      warnings: [
        ...warnings,
        ...unfinishedWarnings(this.#unfinished, this.games, names.length),
        ...timeoutWarnings(bots, this.games),
      ],
      digest: this.#digest.hex().slice(0, DIGEST_LENGTH),
    };
  }

  #addSide(result: MatchResult, team: readonly number[]): void {
    const { teams } = this.#tournament;
    const { index, left } = result;
    const tally = this.#tallies[this.#tournament.lineupOf(index)[team[0]]];
    const fate = fateOf(result, teams, team);
    const fault = left.find(({ player, cause }) => team.includes(player) && cause !== "resigned");
    tally.fates[fate]++;
    for (const seat of team) if (fateOf(result, teams, [seat]) === "wins") this.#winsBySeat[seat]++;
    if (fate === "unfinished") return;
    if (fault) tally.firstFault ??= { match: index + 1, reason: fault.reason ?? "" };
    if (fault?.cause === "timeout") tally.timeouts++;
    const round = this.#tournament.roundOf(index);
    const { share, score } = worthOf({ teams }, result, team[0]);
    tally.shares.add(round, fault || fate === "losses" ? 0 : share);
    // After a fault the score is a stand-in's.
    if (score !== undefined && !fault) tally.scores.add(round, score);
  }
}

/** The interval of a share, with room for the unfinished matches to have gone either way. */
function widened(interval: Interval | null, finished: number, unfinished: number): Interval | null {
  const open = unfinished / (finished + unfinished);
  return interval && [interval[0] * (1 - open), interval[1] * (1 - open) + open];
}

function unfinishedWarnings(unfinished: number, games: number, bots: number): string[] {
  if (unfinished === 0 || bots === 1) return [];
  return [
    `${unfinished.toLocaleString("en-US")} of ${counted(games, "match", "matches")} did not finish. They are rated ` +
      "as draws, and the intervals allow for any result. Raise --max-steps, or have the rules end a stalled match.",
  ];
}

function timeoutWarnings(bots: readonly BotReport[], games: number): string[] {
  const late = bots.filter(({ timeouts }) => timeouts > 0);
  if (late.length === 0) return [];
  const total = late.reduce((sum, { timeouts }) => sum + timeouts, 0).toLocaleString("en-US");
  const who = late.map(({ name, timeouts }) => `${name}: ${timeouts.toLocaleString("en-US")}`).join(", ");
  return [
    `Timeouts decided ${total} of ${counted(games, "match", "matches")} (${who}), so the results depend on the ` +
      "machine and its load. Allow more time with --deadline or --startup.",
  ];
}

// Adding 0 turns -0 into 0.
function toTenths(value: number): number {
  return Math.round(value * 10) / 10 + 0;
}
