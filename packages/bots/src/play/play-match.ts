import { counted, InputError } from "@turnlog/base";
import type { Match, Tagged } from "@turnlog/engine";
import type { Ending } from "@turnlog/record";
import { BotLoop, type PlayOptions } from "./bot-loop.ts";
import { PlainKeeper } from "./keeper.ts";
import type { Seat } from "./seat.ts";

const loops = new WeakMap<Match, BotLoop>();

/**
 * Lets bots play a match until it ends. A seat left `undefined` is a person's: the result is `stopped` when only
 * people can act, and calling again goes on. A bot that fails leaves the match. A rule that throws rejects with its
 * `RuleError`, and `errorEnding` makes that the closing line of a record.
 */
export function playMatch<State extends object, Command extends Tagged, Event extends Tagged, View extends object>(
  match: Match<State, Command, Event, View>,
  seats: readonly (NoInfer<Seat<View, Command, Event, State>> | undefined)[],
  options?: PlayOptions,
): Promise<Ending>;
/** The same, with bots that are typed for any game. */
export function playMatch(match: Match, seats: readonly (Seat | undefined)[], options?: PlayOptions): Promise<Ending>;
export async function playMatch(
  match: Match,
  seats: readonly (Seat | undefined)[],
  options: PlayOptions = {},
): Promise<Ending> {
  if (seats.length !== match.players) {
    throw new InputError(`This match has ${counted(match.players, "seat")}, but ${counted(seats.length, "bot")}.`);
  }
  // The loop lasts as long as the match, so that its bots remember from one call to the next.
  const loop = loops.get(match) ?? new BotLoop(new PlainKeeper(match));
  loops.set(match, loop);
  const ending = await loop.run(seats, options);
  // Until a full collection, an entry would keep a short match in memory.
  if (match.outcome) loops.delete(match);
  return ending;
}
