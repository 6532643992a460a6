import { counted, InputError, quote, suggest } from "@turnlog/base";
import { type Lead, Meetings } from "./meetings.ts";
import type { Metric } from "./report.ts";
import { fateOf, type MatchResult } from "./result.ts";
import type { SprtBounds } from "./sprt.ts";
import type { Tournament } from "./tournament.ts";

export const METRICS: readonly Metric[] = ["value", "wins", "score"];

const RANK = { wins: 2, draws: 1, losses: 1, faults: 0 };

/** One seat's part in a match. */
interface SeatResult {
  readonly bot: number;
  readonly rank: number;
  readonly tieBreak: number;
  /** Its value or its score, whichever the metric counts. A forfeited match has neither. */
  readonly worth: number | undefined;
}

/** Splits matches into pairs of seats, and says how much each pair's result is worth. */
export class Scoring {
  metric: Metric;
  readonly #tournament: Tournament;
  /** It is kept under every metric, in case a match turns out to lack what that counts. */
  readonly #byWins: Meetings;
  readonly #byWorth: Meetings;
  /** Those who meet: the seats of a match, or in a solo game, all who have played this seed. */
  #rivals: SeatResult[] = [];
  #fallback: string | undefined;
  #contradictions = 0;

  constructor(tournament: Tournament, metric: Metric | undefined, sprt: SprtBounds | undefined) {
    const { game, names } = tournament;
    if (metric !== undefined && !METRICS.includes(metric)) {
      throw new InputError(`There is no metric ${quote(metric)}. ${suggest(String(metric), METRICS, "metrics")}`);
    }
    this.#tournament = tournament;
    this.#byWins = new Meetings(names.length, sprt);
    this.#byWorth = new Meetings(names.length, sprt);
    this.metric = metric ?? (game.evaluate ? "value" : "wins");
    if (metric === "value" && !game.evaluate) this.#fallBack(`${game.name} has no evaluate`);
  }

  get meetings(): Meetings {
    return this.metric === "wins" ? this.#byWins : this.#byWorth;
  }

  get warnings(): string[] {
    if (this.#fallback !== undefined) return [`${this.#fallback}, so the ratings count wins.`];
    if (this.#contradictions === 0) return [];
    const matches = counted(this.#contradictions, "match", "matches");
    return [`At the end of ${matches}, evaluate did not put the winner first. To count wins, use --metric wins.`];
  }

  add(result: MatchResult): void {
    const { players } = this.#tournament;
    const worths = this.#worthsOf(result);
    if (players > 1) this.#rivals = [];
    for (const [seat, bot] of this.#tournament.lineupOf(result.index).entries()) {
      const fate = fateOf(result, seat, players);
      if (fate === "unfinished") continue;
      // A draw is a draw, whatever the scores.
      const tieBreak = fate === "draws" ? 0 : (result.scores?.[seat] ?? 0);
      this.#meet({ bot, rank: RANK[fate], tieBreak, worth: fate === "faults" ? undefined : worths?.[seat] });
    }
  }

  endRound(): void {
    this.#rivals = [];
    this.#byWins.endRound();
    this.#byWorth.endRound();
  }

  #worthsOf({ index, end, values, scores, winners }: MatchResult): readonly number[] | undefined {
    if (this.metric === "wins" || end !== "finished" || this.#tournament.names.length === 1) return undefined;
    if (this.metric === "score") {
      return scores?.length === this.#tournament.players ? scores : this.#fallBack(`Match ${index + 1} has no scores`);
    }
    if (!values) return this.#fallBack(`At the end of match ${index + 1}, evaluate gave no number from 0 to 1`);
    const isBeaten = (winner: number): boolean =>
      values.some((value, seat) => value >= values[winner] && !winners.includes(seat));
    if (winners.some(isBeaten)) this.#contradictions++;
    return values;
  }

  #fallBack(reason: string): undefined {
    this.metric = "wins";
    this.#fallback = reason;
  }

  /** However many rivals it has, a seat plays for one point in all. */
  #meet(own: SeatResult): void {
    const { players, names } = this.#tournament;
    const stake = 1 / ((players > 1 ? players : names.length) - 1);
    for (const rival of this.#rivals) {
      if (rival.bot === own.bot) continue;
      const byRank = { share: Math.sign(own.rank - rival.rank || own.tieBreak - rival.tieBreak) };
      this.#byWins.add(own.bot, rival.bot, stake, byRank);
      if (this.metric !== "wins") this.#byWorth.add(own.bot, rival.bot, stake, this.#leadOf(own, rival) ?? byRank);
    }
    this.#rivals.push(own);
  }

  #leadOf(own: SeatResult, rival: SeatResult): Lead | undefined {
    if (own.worth === undefined || rival.worth === undefined) return undefined;
    return this.metric === "score" ? { points: own.worth - rival.worth } : { share: own.worth - rival.worth };
  }
}
