import type { Metric } from "@turnlog/engine";
import type { Interval } from "../statistics/clustered-mean.ts";
import type { SprtReport } from "./sprt.ts";

/** How one bot fared against one other. */
export interface HeadToHead {
  /** Its part of the points, by the arena's metric: 0 to 1. */
  readonly share: number;
  /** The 95% interval of `share`. */
  readonly interval: Interval;
}

/** How one bot fared. The counts are of sides, so a bot that plays two sides of a match counts it twice. */
export interface BotReport {
  /** As it was given, with `#2` and so on after a name that came before. */
  readonly name: string;
  /** The sum of `wins`, `draws`, `losses`, `faults` and `unfinished`. */
  readonly played: number;
  /** Shared wins included, and those in which the other side left. */
  readonly wins: number;
  /** Matches that no side won, or every side did. */
  readonly draws: number;
  /** Matches that it lost by the rules, or resigned. */
  readonly losses: number;
  /** Matches that it left, because it failed or ran out of time. */
  readonly faults: number;
  /** Those of its faults in which it ran out of time. */
  readonly timeouts: number;
  /** Matches that reached the limit on steps. */
  readonly unfinished: number;
  /** The mean of the game's `scores`, or in a game without them, of the share of the win. `null` if there is none. */
  readonly meanScore: number | null;
  /** The 95% interval of `meanScore`. `null` if there are too few rounds. */
  readonly meanScoreInterval: Interval | null;
  /** The ratings of an arena average 0. */
  readonly elo: number;
  /** The 95% interval of `elo`. */
  readonly eloInterval: readonly [low: number, high: number];
  /** Its first fault, if it had one. Matches count from 1. */
  readonly firstFault?: { readonly match: number; readonly reason: string };
}

/** The results of an arena. */
export interface ArenaReport {
  /** The game's name. */
  readonly game: string;
  /** Give it again to get the same results. */
  readonly seed: string;
  /** What the ratings, `headToHead` and `sprt` count. It is `wins` if the game has no scores. */
  readonly metric: Metric;
  /** How many matches were played. */
  readonly games: number;
  /** Matches that reached the limit on steps. */
  readonly unfinished: number;
  /** Matches that no side won, or every side did. */
  readonly draws: number;
  /** How many matches each seat won, whoever sat there. */
  readonly winsBySeat: readonly number[];
  /** In the order in which they were given. */
  readonly bots: readonly BotReport[];
  /** `headToHead[a][b]` is how bot a fared against bot b, or `null` if they never met. */
  readonly headToHead: readonly (readonly (HeadToHead | null)[])[];
  /** Reasons to doubt the ratings. */
  readonly warnings: readonly string[];
  /** The sequential test, if one was asked for. */
  readonly sprt?: SprtReport;
  /** A hash of every match's result and last state. */
  readonly digest: string;
}
