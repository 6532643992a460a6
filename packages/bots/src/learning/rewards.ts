import { type Contest, type Outcome, worthOf } from "@turnlog/engine";
import { marginOf } from "../search/evaluator.ts";
import { Moments } from "./moments.ts";

/** How much of the spread of scores is remembered from one game to the next. */
const MEMORY = 0.999;
const MAX_DEVIATIONS = 4;
/** What a deviation of the lead in points is worth beside a win, which is worth 2 more than a loss. */
const LEAD_WORTH = 1;
/** Over this part of the training, the aim shifts from a seat's own score to beating the others. */
const SHIFT = { from: 0.25, to: 0.5 };

/**
 * What each seat learns from the end of a game, on a scale of about 1 whatever the game's points are. Learners that
 * only try to beat each other settle on the first rush that works, so at first each plays for its own score.
 */
export class Rewards {
  readonly #scores = new Moments(1);
  readonly #leads = new Moments(1);

  constructor(private readonly contest: Contest) {}

  of(outcome: Outcome, progress: number): number[] {
    const { teams, metric } = this.contest;
    const worths = teams.flat().map((_, seat) => worthOf(this.contest, outcome, seat));
    const wins = worths.map(({ share }) => 2 * (share - 1 / Math.max(2, teams.length)));
    if (!outcome.scores) return wins;
    const scores = standardised(
      worths.map(({ score = 0 }) => score),
      this.#scores,
    );
    if (metric === "score") return teams.length === 1 ? scores.map((score, seat) => score + wins[seat] / 4) : scores;
    const leads = standardised(
      wins.map((_, seat) => marginOf(teams, outcome, seat)),
      this.#leads,
    );
    const rivalry = Math.max(0, Math.min(1, (progress - SHIFT.from) / (SHIFT.to - SHIFT.from)));
    return wins.map(
      (win, seat) => (1 - rivalry) * scores[seat] + (rivalry * (win + LEAD_WORTH * leads[seat])) / (1 + LEAD_WORTH),
    );
  }
}

/** Values in deviations from the mean of all so far, which they join. */
function standardised(values: readonly number[], moments: Moments): number[] {
  moments.fade(MEMORY);
  for (const value of values) moments.add([value]);
  const [mean, spread] = [moments.mean(0), Math.sqrt(moments.variance(0)) || 1];
  return values.map((value) => Math.max(-MAX_DEVIATIONS, Math.min(MAX_DEVIATIONS, (value - mean) / spread)));
}
