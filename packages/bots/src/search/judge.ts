import type { Game, Outcome } from "turnlog";
import type { Position } from "./position.ts";

/** A seat's part of the win: a draw is split among all, but a solo game without a winner is lost. */
export function shareOfWin({ winners }: Outcome, player: number, players: number): number {
  if (winners.length === 0) return players === 1 ? 0 : 1 / players;
  return winners.includes(player) ? 1 / winners.length : 0;
}

/** Says what positions are worth in one search: `evaluate` if there is one, else the score, else the share of the win. */
export class Judge {
  /** What the position last judged is worth to each seat. */
  readonly worths: number[];
  readonly #game: Game;
  readonly #lowest: number[];
  readonly #highest: number[];
  #hasSeenScores = false;

  constructor(game: Game, players: number) {
    this.#game = game;
    this.worths = new Array(players).fill(Number.NaN);
    this.#lowest = new Array(players).fill(Number.POSITIVE_INFINITY);
    this.#highest = new Array(players).fill(Number.NEGATIVE_INFINITY);
  }

  judge(position: Position): void {
    for (let player = 0; player < this.worths.length; player++) {
      const worth = this.#worthOf(position, player);
      this.worths[player] = worth;
      if (worth < this.#lowest[player]) this.#lowest[player] = worth;
      if (worth > this.#highest[player]) this.#highest[player] = worth;
    }
  }

  /** The range of a seat's worths so far, which is the scale on which they are compared. */
  spread(player: number): number {
    const spread = this.#highest[player] - this.#lowest[player];
    return spread > 0 ? spread : 1;
  }

  #worthOf({ state, outcome }: Position, player: number): number {
    const players = this.worths.length;
    if (this.#game.evaluate) {
      const worth = this.#game.evaluate(state, player);
      if (Number.isFinite(worth)) return worth;
      throw new TypeError(`evaluate returned ${worth}, not a number from 0 to 1`);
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
