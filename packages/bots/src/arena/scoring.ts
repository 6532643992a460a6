import { InputError, quote, suggest } from "@turnlog/base";
import { type Metric, metricOf, worthOf } from "@turnlog/engine";
import { METRICS } from "@turnlog/engine/internal";
import { areStakes, STAKES_ADVICE } from "../stakes.ts";
import { type Lead, Meetings } from "./meetings.ts";
import { type Fate, fateOf, type MatchResult } from "./result.ts";
import type { SprtBounds } from "./sprt.ts";
import type { Tournament } from "./tournament.ts";

const RANKS = { wins: 3, draws: 2, losses: 1 };

/** One side's part in a match. */
interface SideResult {
  readonly bot: number;
  readonly fate: Fate;
  readonly score: number | undefined;
}

/** Splits matches into pairs of sides, and says how each pair shares its point. */
export class Scoring {
  readonly meetings: Meetings;
  readonly #tournament: Tournament;
  readonly #metric: Metric;
  /** Whether the game or the caller named the metric. */
  readonly #isChosen: boolean;
  /** Those who meet: the sides of a match or, in a game of one side, all who have played this seed. */
  #rivals: SideResult[] = [];
  readonly #counts = { finished: 0, scored: 0, staked: 0 };

  constructor(tournament: Tournament, metric: Metric | undefined, sprt: SprtBounds | undefined) {
    const { game, names, players } = tournament;
    if (metric !== undefined && !METRICS.includes(metric)) {
      throw new InputError(`There is no metric ${quote(metric)}. ${suggest(String(metric), METRICS, "metrics")}`);
    }
    this.meetings = new Meetings(names.length, sprt);
    this.#tournament = tournament;
    this.#metric = metric ?? metricOf(game, players);
    this.#isChosen = (metric ?? game.metric) !== undefined;
  }

  /** What has been counted: wins, if the matches turn out to have no scores. */
  get metric(): Metric {
    return this.#counts.finished > 0 && this.#counts.scored === 0 ? "wins" : this.#metric;
  }

  get warnings(): string[] {
    const { finished, scored, staked } = this.#counts;
    if (this.#tournament.names.length === 1) return [];
    if (!this.#isChosen) return this.#metric === "wins" && staked > 0 && staked === finished ? [STAKES_ADVICE] : [];
    if (this.#metric === "wins" || scored === finished) return [];
    return [`${finished - scored} of ${finished} finished matches had no scores, so their winners were counted.`];
  }

  add(result: MatchResult): void {
    const { teams } = this.#tournament;
    const lineup = this.#tournament.lineupOf(result.index);
    if (result.end === "finished") {
      this.#counts.finished++;
      if (result.scores) this.#counts.scored++;
      if (areStakes(result.scores)) this.#counts.staked++;
    }
    if (teams.length > 1) this.#rivals = [];
    for (const team of teams) {
      const { score } = worthOf({ teams }, result, team[0]);
      this.#meet({ bot: lineup[team[0]], fate: fateOf(result, teams, team), score });
    }
  }

  endRound(): void {
    this.#rivals = [];
    this.meetings.endRound();
  }

  /** However many rivals it has, a side plays for one point in all. */
  #meet(own: SideResult): void {
    const { teams, names } = this.#tournament;
    const stake = 1 / ((teams.length > 1 ? teams : names).length - 1);
    for (const rival of this.#rivals) {
      if (rival.bot !== own.bot) this.meetings.add(own.bot, rival.bot, stake, this.#leadOf(own, rival));
    }
    this.#rivals.push(own);
  }

  /** `undefined` if it cannot be told, because the match was not finished. */
  #leadOf(own: SideResult, rival: SideResult): Lead | undefined {
    // A bot that failed loses, whatever its stand-in went on to do.
    const faults = Number(rival.fate === "faults") - Number(own.fate === "faults");
    if (own.fate === "faults" || rival.fate === "faults") return { share: faults };
    if (own.fate === "unfinished" || rival.fate === "unfinished") return undefined;
    const points = own.score === undefined || rival.score === undefined ? undefined : own.score - rival.score;
    if (this.#metric === "score" && points !== undefined) return { points };
    // A draw is a draw, whatever the scores.
    const tieBreak = own.fate === "draws" ? 0 : (points ?? 0);
    return { share: Math.sign(RANKS[own.fate] - RANKS[rival.fate] || tieBreak) };
  }
}
