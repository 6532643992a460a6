import { SetupError } from "./errors.ts";
import type { Game } from "./game.ts";
import { validate } from "./input/validate.ts";
import { whyNotPlain } from "./json/plain.ts";

/** How to start a match or a simulation. */
export interface StartOptions<SetupInput = unknown> {
  /** The same seed, setup and commands give the same match. By default, 128 random bits. */
  readonly seed?: string;
  /** By default `{}`, so that the schema's defaults apply. */
  readonly setup?: SetupInput;
}

/** The setup with its defaults filled in. Throws a `SetupError` that names the field at fault. */
export function parseSetup(game: Game, input: unknown = {}): unknown {
  const notPlain = whyNotPlain(input, "setup");
  if (notPlain) throw new SetupError([], notPlain);
  const result = validate(game.schemas.setup, input);
  if (!result.ok) throw new SetupError(result.problem.path, result.problem.reason);
  return result.value;
}

/** How many seats a parsed setup has. */
export function countPlayers(game: Game, setup: unknown): number {
  const players = game.players(setup);
  if (Number.isInteger(players) && players >= 1) return players;
  throw new TypeError(`players returned ${players}, not a whole number from 1`);
}
