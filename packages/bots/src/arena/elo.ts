const ELO_PER_LOGIT = 400 / Math.LN10;
const Z_95 = 1.959964;
const MAX_ROUNDS = 200;
const CLOSE_ENOUGH = 1e-10;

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
 * Bradley–Terry ratings around a mean of 0, with 95% intervals. `points[a][b]` is what bot a took from bot b.
 * Each bot is also given one imaginary draw, spread over the others, which keeps a perfect score finite.
 */
export function rate(points: readonly (readonly number[])[]): Rating[] {
  const count = points.length;
  if (count === 1) return [{ elo: 0, low: 0, high: 0 }];
  const taken = points.map((row, a) => row.map((won, b) => (a === b ? 0 : won + 0.5 / (count - 1))));
  let strengths = points.map(() => 0);
  let covariance: number[][] = [];
  // Newton's method, with steps of at most one logit so that it cannot overshoot.
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const chances = strengths.map((own) => strengths.map((other) => 1 / (1 + Math.exp(other - own))));
    const slope = taken.map((row, a) => sum(row.map((won, b) => won - (won + taken[b][a]) * chances[a][b])));
    const weights = taken.map((row, a) => row.map((won, b) => (won + taken[b][a]) * chances[a][b] * chances[b][a]));
    covariance = covarianceOf(weights);
    const steps = covariance.map((row) => sum(row.map((entry, b) => entry * slope[b])));
    const longest = Math.max(...steps.map(Math.abs));
    if (longest < CLOSE_ENOUGH) break;
    strengths = strengths.map((strength, a) => strength + steps[a] / Math.max(1, longest));
  }
  return strengths.map((strength, a) => {
    const [elo, margin] = [strength * ELO_PER_LOGIT, Z_95 * Math.sqrt(covariance[a][a]) * ELO_PER_LOGIT];
    return { elo, low: elo - margin, high: elo + margin };
  });
}

/** The pseudo-inverse of the Fisher information, which is singular because only differences of ratings matter. */
function covarianceOf(weights: readonly (readonly number[])[]): number[][] {
  const shift = 1 / weights.length;
  const information = weights.map((row, a) => row.map((weight, b) => (a === b ? sum(row) : -weight) + shift));
  return inverse(information).map((row) => row.map((entry) => entry - shift));
}

/** Gauss–Jordan elimination. The matrix is positive definite, so it needs no pivoting. */
function inverse(matrix: readonly (readonly number[])[]): number[][] {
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
