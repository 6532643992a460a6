import { counted, InputError } from "@turnlog/base";
import type { Game, Tagged } from "@turnlog/engine";
import { assertGame } from "@turnlog/engine/internal";
import { type Failure, failureOf } from "../failure.ts";
import { Violation } from "../laws/laws.ts";
import { assertCounts } from "../options.ts";
import { Sandbox } from "../sandbox/sandbox.ts";
import { Trial } from "../trial.ts";
import { findSeed, NO_SEED, play, retell, withLoadedDice } from "./counterexample.ts";
import { ExhaustiveSearch, MAX_LAYER_CHARACTERS, type SearchEnd } from "./search.ts";

/** How far to explore, and from where. */
export interface ExploreOptions<SetupInput = unknown> {
  /** How many steps deep to go. By default, until every sequence has ended, but no more than 100. */
  readonly depth?: number;
  /** The one stream of dice that every sequence rolls. By default `"1"`. */
  readonly seed?: string;
  /** In place of one seed, try every way that the dice can fall. Throws a `ChanceError` if those cannot be listed. */
  readonly allDice?: boolean;
  /** By default `{}`, so that the schema's defaults apply. */
  readonly setup?: SetupInput;
  /** Stop once there have been more positions than this, at all depths together. By default 1,000,000. */
  readonly maxPositions?: number;
  /** A step that takes longer is taken to loop for ever. By default 2,000. */
  readonly stepTimeoutMs?: number;
  /** Ends the search early, with a report of the depths that it has finished. */
  readonly signal?: AbortSignal;
}

/** What there is at one depth. */
export interface DepthCount {
  /** The number of steps, from 0. */
  readonly depth: number;
  /** How many sequences of commands are this long. It is a `bigint` only where a number would not be exact. */
  readonly sequences: number | bigint;
  /** How many different positions they reach. A position is a state and a place in the stream of dice. */
  readonly positions: number;
}

/** What an exploration found. */
export interface Exploration {
  /** Whether no law was broken. */
  readonly ok: boolean;
  /** The seed of the dice; with `allDice`, that of the counterexample. */
  readonly seed: string;
  /** Each depth that was searched whole. */
  readonly depths: readonly DepthCount[];
  /** Whether every sequence was visited to the depth asked for or, if none was, to the end of the game. */
  readonly complete: boolean;
  /** Whether every sequence has ended, so that there is nothing deeper. */
  readonly exhausted: boolean;
  /** Why it is not complete, such as the commands that it leaves out. */
  readonly warnings: readonly string[];
  /** A shortest match that breaks a law. */
  readonly failure?: Failure;
}

export const DEFAULT_MAX_POSITIONS = 1_000_000;
const DEFAULT_MAX_DEPTH = 100;
const PROGRESS_MS = 100;

/** Visits every sequence of legal commands for one seed or all dice, and checks the invariants of each position. */
export function explore<SetupInput>(
  game: Game<object, Tagged, Tagged, object, unknown, SetupInput>,
  options: ExploreOptions<NoInfer<SetupInput>> = {},
): Promise<Exploration> {
  return runExploration(game, options);
}

/** As `explore`. `onProgress` is given the depth under way and the positions so far. */
export async function runExploration(
  game: Game,
  options: ExploreOptions,
  onProgress?: (depth: number, positions: number) => void,
): Promise<Exploration> {
  assertGame(game);
  const { depth, allDice, setup = {}, maxPositions = DEFAULT_MAX_POSITIONS, stepTimeoutMs, signal } = options;
  assertCounts({ depth: [depth, 0], maxPositions: [maxPositions, 1], stepTimeoutMs: [stepTimeoutMs, 1] });
  if (allDice && options.seed !== undefined) throw new InputError("allDice tries every roll, so it takes no seed.");
  const seed = String(options.seed ?? "1");
  const sandbox = new Sandbox(game, stepTimeoutMs);
  const trial = new Trial(sandbox, setup, seed);
  let finding = await trial.findingIn(play(trial, []));
  // With all dice, a start that fails is the shortest counterexample whichever seed finds it.
  const search =
    trial.start && !finding ? new ExhaustiveSearch(sandbox.game, allDice ? undefined : seed, trial.start) : undefined;
  const deepest = depth ?? DEFAULT_MAX_DEPTH;
  let end: SearchEnd | undefined;
  let hasLoadedDice = false;
  const watcher =
    search && onProgress && setInterval(() => onProgress(search.layers.length, search.positions), PROGRESS_MS);
  try {
    if (search) end = await descend(search, sandbox, deepest, maxPositions, signal);
  } catch (error) {
    if (!search || search.refusal) throw search?.refusal ?? error;
    const { route } = search;
    if (allDice) finding = await findSeed(sandbox, setup, route.moves);
    hasLoadedDice = allDice === true && !finding;
    const teller = hasLoadedDice ? new Sandbox(withLoadedDice(game, route), stepTimeoutMs) : sandbox;
    finding ??= await retell(new Trial(teller, setup, seed), route.moves, error);
  } finally {
    clearInterval(watcher);
  }
  const depths = (search?.layers ?? []).map(({ sequences, positions }, depth) => ({
    depth,
    sequences: sequences <= Number.MAX_SAFE_INTEGER ? Number(sequences) : sequences,
    positions,
  }));
  const reasons = {
    positions: `it stopped at the cap of ${counted(maxPositions, "position")}`,
    memory: `it stopped when one depth's states came to ${counted(MAX_LAYER_CHARACTERS, "character")} of JSON`,
    aborted: "it was interrupted",
    done: depth === undefined ? `the game goes deeper than the default of ${counted(deepest, "step")}` : undefined,
    exhausted: undefined,
  };
  const reason = end && reasons[end];
  const searched = depths.length > 0 ? `Depths up to ${depths.length - 1} were` : "No depth was";
  const sampled = [...(search?.sampledTypes ?? [])];
  const omissions = [
    ...(game.anytime?.length
      ? [`Not complete: the anytime commands (${game.anytime.join(", ")}) are not explored.`]
      : []),
    ...(sampled.length > 0 ? [`Not complete: only the listed examples of ${sampled.join(", ")} are explored.`] : []),
  ];
  const warnings = [
    ...(reason ? [`Not complete: ${reason}. ${searched} searched whole.`] : []),
    ...omissions,
    ...(hasLoadedDice ? [NO_SEED] : []),
  ];
  const failure = finding && (await failureOf(game, sandbox, finding, finding.steps.length));
  return {
    ok: !failure,
    seed: failure?.seed ?? seed,
    depths,
    complete: !failure && !reason && omissions.length === 0,
    exhausted: end === "exhausted" && omissions.length === 0,
    warnings,
    failure,
  };
}

async function descend(
  search: ExhaustiveSearch,
  sandbox: Sandbox,
  deepest: number,
  maxPositions: number,
  signal: AbortSignal | undefined,
): Promise<SearchEnd> {
  for (let depth = 0; depth <= deepest && (depth === 0 || !search.isExhausted); depth++) {
    const deepen = (): Promise<SearchEnd> => sandbox.run(search.deepen(depth === deepest, maxPositions, signal));
    const end = await deepen().catch((error) => {
      // A busy or sleeping machine can outlast any timeout once.
      if (error instanceof Violation && error.law === "no-hang") return deepen();
      throw error;
    });
    if (end !== "done") return end;
  }
  return search.isExhausted ? "exhausted" : "done";
}
