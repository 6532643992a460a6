import type { Game, Outcome, Simulation } from "@turnlog/engine";

/** A seat's part of the win: a draw is split among all, but a solo game without a winner is lost. */
export function shareOfWin({ winners }: Outcome, player: number, players: number): number {
  if (winners.length === 0) return players === 1 ? 0 : 1 / players;
  return winners.includes(player) ? 1 / winners.length : 0;
}

/** A seat's lead in points over the best of the others, or alone its score. It is NaN if there are no scores. */
export function marginOf(outcome: Outcome | undefined, player: number): number {
  if (!outcome?.scores) return Number.NaN;
  const others = outcome.scores.filter((_, seat) => seat !== player);
  return outcome.scores[player] - (others.length > 0 ? Math.max(...others) : 0);
}

/** The end of a game, as each seat values it. */
export interface Proof {
  readonly values: readonly number[];
  /** `won` is as good as it can be, and `lost` is another's win. All else is `open`, and is judged by its value. */
  readonly results: readonly ("won" | "lost" | "open")[];
}

/** Values positions within one search: `evaluate` if there is one, else the score, else the share of the win. */
export class Evaluator {
  /** The value to each seat of the position last evaluated. */
  readonly values: number[];
  readonly #game: Game;
  readonly #lowest: number[];
  readonly #highest: number[];
  #hasSeenScores = false;

  constructor(game: Game, players: number) {
    this.#game = game;
    this.values = new Array(players).fill(Number.NaN);
    this.#lowest = new Array(players).fill(Number.POSITIVE_INFINITY);
    this.#highest = new Array(players).fill(Number.NEGATIVE_INFINITY);
  }

  evaluate(position: Simulation): void {
    for (let player = 0; player < this.values.length; player++) {
      const value = this.#valueFor(position, player);
      this.values[player] = value;
      if (value < this.#lowest[player]) this.#lowest[player] = value;
      if (value > this.#highest[player]) this.#highest[player] = value;
    }
  }

  /** What the position last evaluated proves, which has this outcome. */
  proof({ winners, scores }: Outcome): Proof {
    const values = [...this.values];
    // A win that `evaluate` puts below 1, or a solo game's with a score, could be bettered.
    const isFull = (winner: number): boolean =>
      this.#game.evaluate ? values[winner] === 1 : winners.length === 1 && (values.length > 1 || !scores);
    const results = values.map((_, player) => {
      if (winners.includes(player)) return isFull(player) ? "won" : "open";
      return winners.some(isFull) ? "lost" : "open";
    });
    return { values, results };
  }

  /** The range of a seat's values so far, which is the scale on which they are compared. */
  spread(player: number): number {
    const spread = this.#highest[player] - this.#lowest[player];
    return spread > 0 ? spread : 1;
  }

  #valueFor({ state, outcome }: Simulation, player: number): number {
    const players = this.values.length;
    if (this.#game.evaluate) {
      const value = this.#game.evaluate(state, player);
      if (Number.isFinite(value)) return value;
      throw new TypeError(`evaluate returned ${value}, not a number from 0 to 1`);
    }
    if (outcome?.scores) {
      this.#hasSeenScores = true;
      return outcome.scores[player];
    }
    if (outcome) return shareOfWin(outcome, player, players);
    // Nothing is known of an unfinished game, so it lies between the best and the worst.
    return this.#hasSeenScores ? (this.#lowest[player] + this.#highest[player]) / 2 : 1 / Math.max(2, players);
  }
}
