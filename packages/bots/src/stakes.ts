const ROUNDING = 1e-9;

/** For a game that names no `metric`, and all of whose endings had stakes. */
export const STAKES_ADVICE =
  'This counts wins, but the scores add up to 0, as chips do. Say what the game is played for, with metric: "score" or "wins".';

/** Whether scores look like stakes, which one seat wins from another. */
export function areStakes(scores: readonly number[] | undefined): boolean {
  return scores !== undefined && Math.abs(scores.reduce((sum, score) => sum + score, 0)) < ROUNDING;
}
