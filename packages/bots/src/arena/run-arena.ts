import { InputError } from "@turnlog/base";
import type { Game, Match, Metric, Tagged } from "@turnlog/engine";
import { freshSeed } from "@turnlog/engine/internal";
import type { Ending } from "@turnlog/record";
import type { PlayOptions } from "../play/bot-loop.ts";
import type { Seat } from "../play/seat.ts";
import type { ArenaReport } from "./report.ts";
import type { SprtBounds } from "./sprt.ts";
import { Standings } from "./standings.ts";
import { Tournament } from "./tournament.ts";

/** Who plays in an arena, and how much. `maxSteps` is 10,000 by default. */
export interface ArenaOptions<S = Seat, M = Match> extends PlayOptions {
  /** The bots, by name. External ones are left open. */
  readonly bots: Readonly<Record<string, S>>;
  /** How many matches in all; with `sprt`, at most. */
  readonly games: number;
  /** By default, 128 random bits. */
  readonly seed?: string;
  /** The setup of every match. By default, the game's own. */
  readonly setup?: unknown;
  /** What the bots are rated by. By default, the game's `metric`. */
  readonly metric?: Metric;
  /** Stop once the first of two bots is shown to be better than the second, or not. `{}` takes the usual bounds. */
  readonly sprt?: SprtBounds;
  /** Called after each match, even one in which a rule threw: `formatRecord(match, ending)` is its record. */
  onMatch?(match: M, ending: Ending): void;
}

/**
 * Plays a round robin in this thread, each seed with the seats rotated, and rates the bots. The results are those
 * of `turnlog arena`. If `signal` is aborted, it reports the matches so far.
 */
export function runArena<State extends object, Command extends Tagged, Event extends Tagged, View extends object>(
  game: Game<State, Command, Event, View>,
  options: NoInfer<ArenaOptions<Seat<View, Command, Event, State>, Match<State, Command, Event, View>>>,
): Promise<ArenaReport>;
/** The same, with bots that are typed for any game. */
export function runArena(game: Game, options: ArenaOptions): Promise<ArenaReport>;
export async function runArena(game: Game, options: ArenaOptions): Promise<ArenaReport> {
  const { bots, games, seed = freshSeed(), setup, maxSteps, deadlineMs, signal } = options;
  if (!Number.isInteger(games) || games < 1) throw new InputError(`games takes a whole number from 1, not ${games}.`);
  const tournament = new Tournament(game, { bots: Object.keys(bots), seed, setup, maxSteps, deadlineMs });
  const standings = new Standings(tournament, options);
  while (standings.games < games && !standings.isSettled) {
    const { result, match, ending, error } = await tournament.play(standings.games, Object.values(bots), signal);
    if (signal?.aborted) break;
    options.onMatch?.(match, ending);
    if (error) throw error;
    standings.add(result);
  }
  return standings.report;
}
