import { InputError, RuleError } from "./errors.ts";
import type { Game } from "./game.ts";
import { beginSegment, type History, momentAfter } from "./history.ts";
import { frozenCopy } from "./json/freeze.ts";
import { LiveMatch } from "./live-match.ts";
import type { Match } from "./match.ts";
import { seatStyle } from "./presentation/narration.ts";
import { counted } from "./presentation/printable.ts";
import { Stream } from "./random.ts";
import type { Tagged } from "./rules.ts";
import { countPlayers, parseSetup, type StartOptions } from "./setup.ts";

/** How to start a match. */
export interface MatchOptions<SetupInput = unknown> extends StartOptions<SetupInput> {
  /** Who plays each seat. By default, what the game calls the seats. */
  readonly names?: readonly string[];
}

/** Starts a match. Throws a `SetupError` that names the field if the setup is bad. */
export function startMatch<
  State extends object,
  Command extends Tagged,
  Event extends Tagged,
  View extends object,
  SetupInput,
>(
  game: Game<State, Command, Event, View, unknown, SetupInput>,
  options: MatchOptions<NoInfer<SetupInput>> = {},
): Match<State, Command, Event, View> {
  try {
    const setup = parseSetup(game, options.setup);
    const keptSetup = frozenCopy(setup, "setup");
    const names = nameSeats(game, countPlayers(game, setup), options.names);
    const stream = new Stream(options.seed === undefined ? undefined : String(options.seed));
    const state = frozenCopy<State>(game.start(setup, stream), "state");
    if (typeof state !== "object" || state === null) throw new TypeError("start must return the state, an object");
    return new LiveMatch(game, keptSetup, names, beginSegment(undefined, state, stream), { state, stream });
  } catch (error) {
    throw error instanceof InputError ? error : new RuleError(game.name, { step: 0 }, error);
  }
}

/** Goes on from a match's `history`, with the same dice as if it had never stopped. */
export function resumeMatch<State extends object, Command extends Tagged, Event extends Tagged, View extends object>(
  game: Game<State, Command, Event, View>,
  history: NoInfer<History<State, Command, Event>>,
): Match<State, Command, Event, View> {
  const setup = frozenCopy(history.setup, "setup");
  return new LiveMatch(game, setup, Object.freeze([...history.names]), momentAfter(game, history.segments));
}

function nameSeats(game: Game, players: number, names: readonly string[] | undefined): readonly string[] {
  if (names && names.length !== players) {
    throw new InputError(
      `This match has ${counted(players, "seat")}, but ${counted(names.length, "name")} came with it.`,
    );
  }
  return Object.freeze(
    Array.from({ length: players }, (_, seat) => String(names?.[seat] ?? seatStyle(game, seat).name)),
  );
}
