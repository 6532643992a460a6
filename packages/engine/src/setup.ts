import {
  alterationOf,
  copy,
  frozenCopy,
  NotPlainError,
  parsesToItself,
  sameJson,
  type Validated,
  validate,
  validateStored,
  whyNotPlain,
} from "@turnlog/base";
import { SetupError } from "./errors.ts";
import type { Game } from "./game.ts";
import type { Random } from "./random.ts";

/** How to start a match or a simulation. */
export interface StartOptions<SetupInput = unknown> {
  /** The same seed, setup and commands give the same match. By default, 128 random bits. */
  readonly seed?: string;
  /** By default `{}`, so that the schema's defaults apply. */
  readonly setup?: SetupInput;
}

/** A setup as a match or a record keeps it. */
export interface StoredSetup {
  /** As the rules got it, after its schema's defaults and transforms. */
  readonly setup: unknown;
  /** The setup as it was given. It is here only if giving `setup` again would mean something else. */
  readonly setupInput?: unknown;
}

/** How a match begins. */
export interface Opening<State = object> extends StoredSetup {
  readonly players: number;
  /** Checked and frozen. */
  readonly state: State;
}

/** The setup after its defaults and transforms. Throws a `SetupError` that names the field at fault. */
export function parseSetup(game: Game, input: unknown = {}): unknown {
  const notPlain = whyNotPlain(input, "setup");
  if (notPlain) throw new SetupError([], notPlain);
  return accepted(validate(game.schemas.setup, input));
}

/** Parses a setup, and keeps beside it what is needed to parse it again. */
export function storeSetup(game: Game, input: unknown = {}): StoredSetup {
  const setup = frozenCopy(parseSetup(game, input), "setup");
  const schema = game.schemas.setup;
  const isEnough = sameJson(setup, input) || parsesToItself(schema, setup);
  return isEnough ? { setup } : { setup, setupInput: frozenCopy(input, "setup") };
}

/** A stored setup as today's schema reads it. Throws a `SetupError` if that refuses it. */
export function restoreSetup(game: Game, { setup, setupInput }: StoredSetup): StoredSetup {
  if (setupInput !== undefined) return storeSetup(game, setupInput);
  const schema = game.schemas.setup;
  return { setup: accepted(validateStored(schema, alterationOf(schema), setup ?? {})) };
}

/** Runs `players` and `start`, and checks what they return. Every tool that starts a checked match does so here. */
export function openGame<State extends object>(game: Game<State>, stored: StoredSetup, random: Random): Opening<State> {
  // `start` may sort or keep what it is given.
  const setup = copy(stored.setup);
  const players = countPlayers(game, setup);
  const state = frozenCopy<State>(game.start(setup, random), "state");
  if (typeof state !== "object" || state === null)
    throw new NotPlainError(`start returned ${state}, but must return the state, an object`);
  return { ...stored, players, state };
}

/** How many seats a parsed setup has. */
export function countPlayers(game: Game, setup: unknown): number {
  const players = game.players(setup);
  if (Number.isInteger(players) && players >= 1) return players;
  throw new TypeError(`players returned ${players}, not a whole number from 1`);
}

function accepted(result: Validated<unknown>): unknown {
  if (result.ok) return result.value;
  throw new SetupError(result.problem.path, result.problem.reason);
}
