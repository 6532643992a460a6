import { counted, InputError } from "@turnlog/base";
import { blameRules } from "./errors.ts";
import type { Game } from "./game.ts";
import { LiveMatch } from "./live-match.ts";
import type { Match } from "./match.ts";
import { Past } from "./past.ts";
import { seatStyle } from "./presentation/narration.ts";
import { Stream } from "./random.ts";
import type { Tagged } from "./rules.ts";
import { openGame, type StartOptions, storeSetup } from "./setup.ts";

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
    const stream = new Stream(options.seed === undefined ? undefined : String(options.seed));
    const { players, state, ...setup } = openGame(game, storeSetup(game, options.setup), stream);
    const past = new Past(game);
    past.beginSegment(state, stream);
    return new LiveMatch(game, { ...setup, names: nameSeats(game, players, options.names) }, past, state, stream);
  } catch (error) {
    throw blameRules(game.name, { step: 0 }, error);
  }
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
