import { InputError, quote } from "@turnlog/base";
import type { Game, Outcome } from "@turnlog/engine";

/** What the seats play for: the game's `scores`, or 1 for a win and -1 for a loss. */
export type SolveMetric = "score" | "wins";

const ROUNDING = 1e-9;

/** Values the endings of a game of two seats, and refuses the game as soon as they show that it is not zero-sum. */
export class Payoffs {
  readonly #game: Game;
  #metric: SolveMetric | undefined;
  #first: Outcome | undefined;
  #firstDraw: Outcome | undefined;

  /** By default it takes the scores, if the game has them. */
  constructor(game: Game, metric: SolveMetric | undefined) {
    this.#game = game;
    this.#metric = metric;
  }

  get metric(): SolveMetric {
    return this.#metric ?? "score";
  }

  /** What the payoffs of the two seats add up to, in every ending. */
  get total(): number {
    return this.metric === "score" && this.#first?.scores ? this.#first.scores[0] + this.#first.scores[1] : 0;
  }

  /** The payoff of seat 0. */
  of(outcome: Outcome): number {
    const { winners, scores } = outcome;
    this.#metric ??= scores ? "score" : "wins";
    this.#first ??= outcome;
    if (this.#metric === "wins") {
      if (winners.length === 1) return winners[0] === 0 ? 1 : -1;
      this.#firstDraw ??= outcome;
      if (winners.length === this.#firstDraw.winners.length) return 0;
      return this.#refuse("it is not zero-sum, as both seats win in one ending and neither does in another.");
    }
    const advice = "To play for the win alone, add --metric wins.";
    if (scores?.length !== 2 || !scores.every(Number.isFinite)) {
      return this.#refuse(`the ending ${quote(outcome)} has no score for each seat. ${advice}`);
    }
    if (Math.abs(scores[0] + scores[1] - this.total) <= ROUNDING * Math.max(1, Math.abs(scores[0]))) return scores[0];
    const endings = `${quote(this.#first.scores)} in one ending and ${quote(scores)} in another`;
    return this.#refuse(`it is not zero-sum, as the scores are ${endings}. ${advice}`);
  }

  #refuse(reason: string): never {
    throw cannotSolve(this.#game, reason);
  }
}

export function cannotSolve(game: Game, reason: string): InputError {
  return new InputError(`Cannot solve ${game.name}: ${reason}`);
}
