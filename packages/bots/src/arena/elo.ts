import { t95, Z_95 } from "../statistics/clustered-mean.ts";

const ELO_PER_LOGIT = 400 / Math.LN10;
const MAX_STEPS = 200;
const CLOSE_ENOUGH = 1e-10;
/** Fewer rounds say too little of their own spread. */
const MIN_ROUNDS = 5;

/** What two bots played for in a round, and the first one's part of it. */
export interface Meeting {
  readonly round: number;
  readonly a: number;
  readonly b: number;
  readonly stake: number;
  readonly share: number;
  /** How much higher or lower the share could be, had the unfinished matches been played to their end. */
  readonly doubt?: number;
}

type Matrix = readonly (readonly number[])[];

interface Fit {
  readonly strengths: readonly number[];
  /** The share that each bot is expected to take from each other. */
  readonly chances: Matrix;
  /** Of the strengths, if every point were won or lost whole and on its own. */
  readonly covariance: Matrix;
}

export interface Rating {
  readonly elo: number;
  readonly low: number;
  readonly high: number;
}

/** The share of the points that a lead in Elo foretells. */
export function expectedScore(lead: number): number {
  return 1 / (1 + Math.exp(-lead / ELO_PER_LOGIT));
}

/**
 * Bradley–Terry ratings around a mean of 0, with 95% intervals. The meetings come round by round.
 * Each bot is also given one imaginary draw, spread over the others, which keeps a perfect score finite.
 */
export function rate(bots: number, meetings: Iterable<Meeting>): Rating[] {
  if (bots === 1) return [{ elo: 0, low: 0, high: 0 }];
  const imaginary = 1 / (bots - 1);
  const taken = Array.from({ length: bots }, (_, a) =>
    Array.from({ length: bots }, (_, b) => (a === b ? 0 : imaginary / 2)),
  );
  for (const { a, b, stake, share } of meetings) {
    taken[a][b] += stake * share;
    taken[b][a] += stake * (1 - share);
  }
  const fit = fitTo(taken);
  const margins = marginsOf(fit, meetings);
  const swings = swingsOf(fit, meetings);
  return fit.strengths.map((strength, a) => {
    const [elo, margin] = [strength * ELO_PER_LOGIT, (margins[a] + swings[a]) * ELO_PER_LOGIT];
    return { elo, low: elo - margin, high: elo + margin };
  });
}

/** Newton's method, with steps of at most one logit so that it cannot overshoot. */
function fitTo(taken: Matrix): Fit {
  let strengths = taken.map(() => 0);
  for (let step = 1; ; step++) {
    const chances = strengths.map((own) => strengths.map((other) => 1 / (1 + Math.exp(other - own))));
    const slope = taken.map((row, a) => sum(row.map((won, b) => won - (won + taken[b][a]) * chances[a][b])));
    const weights = taken.map((row, a) => row.map((won, b) => (won + taken[b][a]) * chances[a][b] * chances[b][a]));
    const covariance = covarianceOf(weights);
    const steps = covariance.map((row) => sum(row.map((entry, b) => entry * slope[b])));
    const longest = Math.max(...steps.map(Math.abs));
    if (longest < CLOSE_ENOUGH || step === MAX_STEPS) return { strengths, chances, covariance };
    strengths = strengths.map((strength, a) => strength + steps[a] / Math.max(1, longest));
  }
}

/**
 * The sandwich estimate: a rating's variance is the sum of the squares of how far each round moves it. That holds with
 * draws, with pairs that share a match, and with matches that share a seed.
 */
function marginsOf({ chances, covariance }: Fit, meetings: Iterable<Meeting>): number[] {
  const variances = covariance.map(() => 0);
  const moves = covariance.map(() => 0);
  let [rounds, current, widestLead] = [0, -1, 0];
  const endRound = (): void => {
    for (const [bot, move] of moves.entries()) variances[bot] += move * move;
    moves.fill(0);
  };
  for (const { round, a, b, stake, share } of meetings) {
    if (round !== current) {
      endRound();
      [rounds, current] = [rounds + 1, round];
    }
    widestLead = Math.max(widestLead, Math.abs(share - 0.5));
    for (const [bot, row] of covariance.entries()) moves[bot] += (row[a] - row[b]) * stake * (share - chances[a][b]);
  }
  endRound();
  return covariance.map((row, bot) => {
    if (rounds < MIN_ROUNDS) return Z_95 * Math.sqrt(row[bot]);
    // The imaginary draw counts as half of the widest win and half of the widest loss, so that rounds which all
    // agree still leave some doubt.
    const doubts = chances.flatMap((ofA, a) =>
      ofA.slice(0, a).map((chance, b) => (row[a] - row[b]) ** 2 * ((chance - 0.5) ** 2 + (widestLead || 0.5) ** 2)),
    );
    return Math.sqrt(t95(rounds) ** 2 * variances[bot] + (Z_95 ** 2 * sum(doubts)) / (chances.length - 1));
  });
}

/** How far the unfinished matches could move each rating, to first order. No number of matches makes that smaller. */
function swingsOf({ covariance }: Fit, meetings: Iterable<Meeting>): number[] {
  const swings = covariance.map(() => 0);
  for (const { a, b, stake, doubt } of meetings) {
    if (!doubt) continue;
    for (const [bot, row] of covariance.entries()) swings[bot] += Math.abs(row[a] - row[b]) * stake * doubt;
  }
  return swings;
}

/** The pseudo-inverse of the Fisher information, which is singular because only differences of ratings matter. */
function covarianceOf(weights: Matrix): number[][] {
  const shift = 1 / weights.length;
  const information = weights.map((row, a) => row.map((weight, b) => (a === b ? sum(row) : -weight) + shift));
  return inverse(information).map((row) => row.map((entry) => entry - shift));
}

/** Gauss–Jordan elimination. The matrix is positive definite, so it needs no pivoting. */
function inverse(matrix: Matrix): number[][] {
  const size = matrix.length;
  let rows = matrix.map((row, a) => [...row, ...row.map((_, b) => (a === b ? 1 : 0))]);
  for (let column = 0; column < size; column++) {
    const pivot = rows[column].map((entry, _, row) => entry / row[column]);
    rows = rows.map((row, a) => (a === column ? pivot : row.map((entry, b) => entry - row[column] * pivot[b])));
  }
  return rows.map((row) => row.slice(size));
}

function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
