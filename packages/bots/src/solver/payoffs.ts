import { InputError, quote } from "@turnlog/base";
import { type Game, type Metric, metricOf, type Outcome, type Teams, worthOf } from "@turnlog/engine";
import { areStakes, STAKES_ADVICE } from "../stakes.ts";

export const TWO_SIDES: Teams = [[0], [1]];

const ROUNDING = 1e-9;

/** Values the endings of a game of two seats, and refuses the game as soon as they show that it is not zero-sum. */
export class Payoffs {
  readonly metric: Metric;
  readonly #game: Game;
  #first: { readonly outcome: Outcome; readonly total: number } | undefined;
  #firstDraw: Outcome | undefined;
  /** Whether nobody has said what the game is played for, and every ending so far has had stakes. */
  #seemsForStakes: boolean;

  constructor(game: Game, metric: Metric | undefined) {
    this.#game = game;
    this.metric = metric ?? metricOf(game, 2);
    this.#seemsForStakes = (metric ?? game.metric) === undefined;
  }

  /** What the payoffs of the two seats add up to, in every ending. */
  get total(): number {
    return this.#first?.total ?? 0;
  }

  get warnings(): string[] {
    return this.#seemsForStakes ? [STAKES_ADVICE] : [];
  }

  /** The payoff of seat 0. */
  of(outcome: Outcome): number {
    const { metric } = this;
    const { winners, scores } = outcome;
    const [own, other] = [0, 1].map((seat) => worthOf({ teams: TWO_SIDES, metric }, outcome, seat));
    const advice = "To play for the win alone, add --metric wins.";
    this.#seemsForStakes &&= areStakes(scores);
    if (metric === "score" && (scores?.length !== 2 || !scores.every(Number.isFinite))) {
      this.#refuse(`the ending ${quote(outcome)} has no score for each seat. ${advice}`);
    }
    if (metric === "wins" && own.result === "draw") {
      this.#firstDraw ??= outcome;
      if (winners.length !== this.#firstDraw.winners.length) {
        this.#refuse("it is not zero-sum, as both seats win in one ending and neither does in another.");
      }
    }
    const total = own.payoff + other.payoff;
    this.#first ??= { outcome, total };
    if (Math.abs(total - this.total) <= ROUNDING * Math.max(1, Math.abs(own.payoff))) return own.payoff;
    const endings = `${quote(this.#first.outcome.scores)} in one ending and ${quote(scores)} in another`;
    return this.#refuse(`it is not zero-sum, as the scores are ${endings}. ${advice}`);
  }

  #refuse(reason: string): never {
    throw cannotSolve(this.#game, reason);
  }
}

export function cannotSolve(game: Game, reason: string): InputError {
  return new InputError(`Cannot solve ${game.name}: ${reason}`);
}
