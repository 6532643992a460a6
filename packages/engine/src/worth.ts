import { hasLeft, type Leaving, type Metric, type Outcome, type Teams } from "./rules.ts";

/** What an ending is worth to one seat. */
export interface Worth {
  /** It is a draw if no side won, or every side did. A game of one side is only won or lost. */
  readonly result: "win" | "draw" | "loss";
  /** Its side's part of the win, from 0 to 1. The sides of a draw have equal parts. */
  readonly share: number;
  /** The mean of its side's scores, if the outcome has scores. */
  readonly score: number | undefined;
  /** What the seat plays for: `score` if that is the metric, and else 1 for a win, 0 for a draw and -1 for a loss. */
  readonly payoff: number;
}

/** What decides an ending's worth, besides its outcome. */
export interface Contest {
  readonly teams: Teams;
  /** By default, `wins`. */
  readonly metric?: Metric;
  /** The seats that left the match. */
  readonly departures?: readonly Leaving[];
}

export const METRICS: readonly Metric[] = ["wins", "score"];

/** What a game is played for. Many a solo game cannot be won, so there it is the score unless the game says otherwise. */
export function metricOf(game: { readonly metric?: Metric }, players: number): Metric {
  return game.metric ?? (players === 1 ? "score" : "wins");
}

/**
 * What an ending is worth to a seat. Search, ratings, statistics, the solver, rewards and sentences all ask here.
 * A side wins if any of its seats is among the winners, but a seat that left has lost.
 */
export function worthOf({ teams, metric, departures }: Contest, { winners, scores }: Outcome, seat: number): Worth {
  // Search asks at the end of every playout, and V8's array methods are slow on frozen lists such as these.
  let side: readonly number[] = [seat];
  let isWinner = winners.includes(seat);
  let winningSides = 0;
  for (let index = 0; index < teams.length; index++) {
    const team = teams[index];
    let hasWon = false;
    let isOwn = false;
    for (let place = 0; place < team.length; place++) {
      hasWon ||= winners.includes(team[place]);
      isOwn ||= team[place] === seat;
    }
    if (hasWon) winningSides++;
    if (isOwn) {
      side = team;
      isWinner = hasWon;
    }
  }
  const isDraw = teams.length > 1 && winningSides % teams.length === 0;
  const isGone = departures && hasLeft({ departures }, seat);
  const result = isGone ? "loss" : isDraw ? "draw" : isWinner ? "win" : "loss";
  const share = result === "loss" ? 0 : 1 / (winningSides || teams.length);
  const score = scores && side.reduce((sum, member) => sum + scores[member], 0) / side.length;
  const sign = result === "win" ? 1 : result === "draw" ? 0 : -1;
  return { result, share, score, payoff: metric === "score" ? (score ?? sign) : sign };
}
