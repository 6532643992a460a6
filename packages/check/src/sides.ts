import { counted } from "@turnlog/base";
import type { Outcome } from "@turnlog/engine";

/** How a match ended, and what it is to be compared with: matches of its setup or, if none is given, of its size. */
export interface PlayedOut {
  readonly outcome: Outcome;
  readonly players: number;
  readonly setup: string | undefined;
}

/** Fewer matches than these could end alike by chance. */
const ENOUGH = { matches: 10, sharedWins: 5 };

/** What some matches had in common. */
interface Likeness {
  matches: number;
  /** The seats that have always had the same result. */
  sides: number[][];
  /** For each seat, how often it won while another lost. */
  readonly wins: number[];
  /** Whether all have won or scored at once, and whether scores have ever differed. */
  hasSharedSuccess: boolean;
  hasRivalScores: boolean;
}

/** Watches who wins with whom, to tell the author of a game without `teams` that it seems to have some. */
export class Sides {
  readonly #likenesses = new Map<string | number, Likeness>();

  add({ outcome: { winners, scores = [] }, players, setup }: PlayedOut): void {
    const seats = Array.from({ length: players }, (_, seat) => seat);
    const likeness = this.#likenesses.get(setup ?? players) ?? {
      matches: 0,
      sides: [seats],
      wins: seats.map(() => 0),
      hasSharedSuccess: false,
      hasRivalScores: false,
    };
    this.#likenesses.set(setup ?? players, likeness);
    likeness.matches++;
    likeness.sides = likeness.sides
      .flatMap((side) => [true, false].map((hasWon) => side.filter((seat) => winners.includes(seat) === hasWon)))
      .filter((side) => side.length > 0);
    for (const seat of winners.length < players ? winners : []) likeness.wins[seat]++;
    likeness.hasSharedSuccess ||= winners.length === players || scores.some((score) => score !== 0);
    likeness.hasRivalScores ||= new Set(scores).size > 1;
  }

  /** What the game's `teams` seem to be, if not a side for each seat. */
  warning(): string | undefined {
    for (const { matches, sides, wins, hasSharedSuccess, hasRivalScores } of this.#likenesses.values()) {
      if (matches < ENOUGH.matches || sides.length === wins.length) continue;
      const [all, declare] = [
        `In all ${counted(matches, "match", "matches")}`,
        `teams: () => ${JSON.stringify(sides.sort((left, right) => left[0] - right[0]))}`,
      ];
      if (sides.length === 1 && hasSharedSuccess && !hasRivalScores) {
        return `${all}, every seat had the same result. If the game is cooperative, declare ${declare}, or bots and ratings will take every ending for a draw.`;
      }
      const team = sides.find((side) => side.length > 1 && wins[side[0]] >= ENOUGH.sharedWins);
      if (team) {
        return `${all}, seats ${team.join(" and ")} won or lost together. If they are a team, declare ${declare}, or bots and ratings will take them for rivals.`;
      }
    }
  }
}
