import { copy } from "@turnlog/base";
import {
  type BotStart,
  type Contest,
  type Game,
  metricOf,
  type Outcome,
  type Simulation,
  type Teams,
  type Worth,
  worthOf,
} from "@turnlog/engine";

/** A side's lead in points over the best of the others, or alone its score. It is NaN if there are no scores. */
export function marginOf(teams: Teams, outcome: Outcome | undefined, player: number): number {
  if (!outcome) return Number.NaN;
  const scoreOf = (seat: number): number => worthOf({ teams }, outcome, seat).score ?? Number.NaN;
  const others = teams.filter((team) => !team.includes(player)).map(([seat]) => scoreOf(seat));
  return scoreOf(player) - (others.length > 0 ? Math.max(...others) : 0);
}

/** The end of a game, as each seat values it. */
export interface Proof {
  readonly values: readonly number[];
  /** `won` is as good as it can be, and `lost` is another's win. All else is `open`, and is judged by its value. */
  readonly results: readonly ("won" | "lost" | "open")[];
}

/** Values positions within one search: an ending by what it is worth, and any other by the game's `evaluate`. */
export class Evaluator {
  /** The value to each seat of the position last evaluated. */
  readonly values: number[];
  readonly #game: Game;
  readonly #contest: Contest;
  readonly #lowest: number[];
  readonly #highest: number[];
  #hasSeenScores = false;

  constructor({ game, players, teams }: Pick<BotStart, "game" | "players" | "teams">) {
    this.#game = game;
    // V8 reads frozen lists slowly.
    this.#contest = { teams: copy<Teams>(teams), metric: metricOf(game, players) };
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
  proof(outcome: Outcome): Proof {
    const values = [...this.values];
    const worths = values.map((_, player) => worthOf(this.#contest, outcome, player));
    // A shared win could be bettered, and so could a score, unless `evaluate` puts it at the top of its scale.
    const areBest = worths.map((worth, player) =>
      this.#countsScore(worth) ? this.#game.evaluate !== undefined && values[player] === 1 : worth.share === 1,
    );
    const results = worths.map(({ result }, player) => {
      if (result === "win") return areBest[player] ? "won" : "open";
      return result === "loss" && areBest.includes(true) ? "lost" : "open";
    });
    return { values, results };
  }

  /** The range of a seat's values so far, which is the scale on which they are compared. */
  spread(player: number): number {
    const spread = this.#highest[player] - this.#lowest[player];
    return spread > 0 ? spread : 1;
  }

  #countsScore({ score }: Worth): boolean {
    return this.#contest.metric === "score" && score !== undefined;
  }

  #valueFor({ state, outcome }: Simulation, player: number): number {
    const worth = outcome && worthOf(this.#contest, outcome, player);
    if (worth && !this.#countsScore(worth)) return worth.share;
    // Only `evaluate` can put a final score on the scale of the positions before it.
    if (this.#game.evaluate) {
      const value = this.#game.evaluate(state, player);
      if (Number.isFinite(value)) return value;
      throw new TypeError(`evaluate returned ${value}, not a number from 0 to 1`);
    }
    if (worth) {
      this.#hasSeenScores = true;
      return worth.payoff;
    }
    // Nothing is known of an unfinished game, so it lies between the best and the worst.
    const even = 1 / Math.max(2, this.#contest.teams.length);
    return this.#hasSeenScores ? (this.#lowest[player] + this.#highest[player]) / 2 : even;
  }
}
