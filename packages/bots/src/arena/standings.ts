import { InputError } from "turnlog";
import { sha256 } from "#platform";
import { shareOfWin } from "../search/evaluator.ts";
import { rate } from "./elo.ts";
import type { ArenaReport, BotReport } from "./report.ts";
import { Sprt, type SprtBounds } from "./sprt.ts";
import { type Fate, fateOf, isDraw, type Result, type Tournament } from "./tournament.ts";

const DIGEST_LENGTH = 32;
const RANK = { wins: 2, draws: 1, losses: 1, faults: 0 };

interface Tally {
  readonly fates: Record<Fate, number>;
  shares: number;
  scores: number;
  scored: number;
  firstFault?: BotReport["firstFault"];
}

/** One seat's part in a match. */
interface SeatResult {
  readonly bot: number;
  readonly rank: number;
  readonly score: number;
}

/** Adds up results. They must come in the schedule's order, so that nothing depends on who played them. */
export class Standings {
  games = 0;
  /** Whether a sequential test has reached its verdict. */
  isSettled = false;
  readonly #tournament: Tournament;
  readonly #tallies: Tally[];
  readonly #points: number[][];
  readonly #winsBySeat: number[];
  readonly #digest = sha256();
  readonly #sprt: Sprt | undefined;
  #draws = 0;
  #unfinished = 0;
  /** Those who meet: the seats of a match, or in a solo game, all who have played this seed. */
  #rivals: SeatResult[] = [];
  #roundPoints = [0, 0];

  constructor(tournament: Tournament, sprt?: SprtBounds) {
    const { names, players } = tournament;
    if (sprt && names.length !== 2) throw new InputError(`A sequential test compares two bots, not ${names.length}.`);
    this.#tournament = tournament;
    this.#sprt = sprt && new Sprt(sprt);
    this.#winsBySeat = new Array(players).fill(0);
    this.#points = names.map(() => names.map(() => 0));
    this.#tallies = names.map(() => {
      return { fates: { wins: 0, draws: 0, losses: 0, faults: 0, unfinished: 0 }, shares: 0, scores: 0, scored: 0 };
    });
  }

  add(result: Result): void {
    const { players, round } = this.#tournament;
    const { index, end, steps, winners, scores, player, hash } = result;
    if (index !== this.games) throw new RangeError(`Match ${index} came when ${this.games} was due`);
    this.games++;
    this.#digest.update(`${end} ${steps} ${winners} ${scores} ${player} ${hash}\n`);
    if (end === "stopped") this.#unfinished++;
    if (isDraw(result, players)) this.#draws++;
    if (players > 1) this.#rivals = [];
    for (const [seat, bot] of this.#tournament.lineupOf(index).entries()) this.#addSeat(result, seat, bot);
    if (this.games % round.length === 0) this.#endRound();
  }

  get report(): ArenaReport {
    const { game, terms, names } = this.#tournament;
    const ratings = rate(this.#points);
    const hasScores = this.#tallies.some(({ scored }) => scored > 0);
    const bots = this.#tallies.map(({ fates, shares, scores, scored, firstFault }, bot): BotReport => {
      const ended = fates.wins + fates.draws + fates.losses + fates.faults;
      const [total, count] = hasScores ? [scores, scored] : [shares, ended];
      const { elo, low, high } = ratings[bot];
      return {
        name: names[bot],
        played: ended + fates.unfinished,
        ...fates,
        meanScore: count > 0 ? total / count : null,
        elo: toTenths(elo),
        eloInterval: [toTenths(low), toTenths(high)],
        firstFault,
      };
    });
    return {
      game: game.name,
      seed: terms.seed,
      games: this.games,
      unfinished: this.#unfinished,
      draws: this.#draws,
      winsBySeat: [...this.#winsBySeat],
      bots,
      sprt: this.#sprt?.report,
      digest: this.#digest.hex().slice(0, DIGEST_LENGTH),
    };
  }

  #addSeat(result: Result, seat: number, bot: number): void {
    const { players } = this.#tournament;
    const [tally, fate, score] = [this.#tallies[bot], fateOf(result, seat, players), result.scores?.[seat]];
    tally.fates[fate]++;
    if (fate === "unfinished") return;
    if (fate === "wins") this.#winsBySeat[seat]++;
    if (fate === "faults") tally.firstFault ??= { match: result.index + 1, reason: result.reason ?? "" };
    tally.shares += shareOfWin(result, seat, players);
    if (score !== undefined) {
      tally.scores += score;
      tally.scored++;
    }
    // A draw is a draw, whatever the scores.
    this.#meet({ bot, rank: RANK[fate], score: fate === "draws" ? 0 : (score ?? 0) });
  }

  /** However many rivals it has, a seat plays for one point in all. */
  #meet(own: SeatResult): void {
    const { players, names } = this.#tournament;
    const stake = 1 / ((players > 1 ? players : names.length) - 1);
    for (const rival of this.#rivals) {
      if (rival.bot === own.bot) continue;
      const share = (1 + Math.sign(own.rank - rival.rank || own.score - rival.score)) / 2;
      this.#points[own.bot][rival.bot] += share * stake;
      this.#points[rival.bot][own.bot] += (1 - share) * stake;
    }
    this.#rivals.push(own);
  }

  #endRound(): void {
    this.#rivals = [];
    if (!this.#sprt) return;
    const points = [this.#points[0][1], this.#points[1][0]];
    const [won, lost] = points.map((total, bot) => total - this.#roundPoints[bot]);
    this.#roundPoints = points;
    if (won + lost > 0) this.#sprt.add(won / (won + lost));
    this.isSettled = this.#sprt.report.verdict !== "undecided";
  }
}

// Adding 0 turns -0 into 0.
function toTenths(value: number): number {
  return Math.round(value * 10) / 10 + 0;
}
