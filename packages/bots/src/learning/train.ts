import { counted, InputError, shouldYield, yieldToEventLoop } from "@turnlog/base";
import type { Game } from "@turnlog/engine";
import { freshSeed, storeSetup } from "@turnlog/engine/internal";
import { envelopeOf } from "../policy/envelope.ts";
import type { LearnedPolicy } from "../policy/learned.ts";
import { PolicyGradient } from "./policy-gradient.ts";
import { MAX_GAME_STEPS, type Method, SelfPlay } from "./self-play.ts";
import { inferMapLayout } from "./value/infer-map-layout.ts";
import { describeMapLayout } from "./value/map-layout.ts";
import { ValueLearning } from "./value/value-learning.ts";

export const DEFAULT_TRAINING_MS = 60_000;
/** Fewer games than this teach little of any game. */
const FEW_GAMES = 1000;
const UNFINISHED_SHARE = 0.1;

/** How long to train, and on what. */
export interface TrainOptions {
  /** Stop after this long. By default a minute, unless `games` is given. */
  readonly timeMs?: number;
  /** Stop after this many games. The same seed then gives the same policy. */
  readonly games?: number;
  /** By default, 128 random bits. */
  readonly seed?: string;
  /** By default, the game's own. */
  readonly setup?: unknown;
  /** Stop when this is aborted, and give what has been learnt. */
  readonly signal?: AbortSignal;
  /** Called with `Training.inferred`, before the first game. */
  onInferred?(sentences: readonly string[]): void;
  /** Called now and then, with the share that is done and a few words. */
  onProgress?(share: number, note: string): void;
}

/** What came of training. */
export interface Training {
  /** For `policyBot`, or to be saved as JSON. */
  readonly policy: LearnedPolicy;
  /** The seed that was given or drawn. */
  readonly seed: string;
  /** How many games it played. */
  readonly games: number;
  /** How many of them it did not bring to an end. */
  readonly unfinished: number;
  /** In sentences: which method it chose and why, and what it inferred of the game. */
  readonly inferred: readonly string[];
  /** Reasons to expect little of the policy. */
  readonly warnings: readonly string[];
}

/** Learns to play a game by self-play: a value to search with if it has pieces or a board, and otherwise which commands to send. */
export async function train(game: Game, options: TrainOptions = {}): Promise<Training> {
  const { games, seed = freshSeed(), signal } = options;
  const { timeMs = games === undefined ? DEFAULT_TRAINING_MS : Number.POSITIVE_INFINITY } = options;
  if (games !== undefined && !(Number.isInteger(games) && games >= 1)) {
    throw new InputError(`games takes a whole number from 1, not ${games}.`);
  }
  if (!(timeMs > 0) || (games === undefined && !Number.isFinite(timeMs))) {
    throw new InputError(`timeMs takes a number above 0, not ${timeMs}.`);
  }
  const began = performance.now();
  const { setup } = storeSetup(game, options.setup);
  const selfPlay = new SelfPlay(game, options.setup, String(seed));
  const [method, inferred] = chooseMethod(selfPlay, options.setup);
  options.onInferred?.(inferred);
  // Inference may take seconds. That counts against the time, but not as progress.
  const started = performance.now();
  for (let timeShare = 0, share = 0; Math.max(share, timeShare) < 1 && !signal?.aborted; ) {
    // With a number of games the clock can stop training, but has no say in what is learnt.
    selfPlay.playGame(method, share);
    timeShare = (performance.now() - started) / Math.max(Number.MIN_VALUE, timeMs - (started - began));
    share = games === undefined ? timeShare : selfPlay.games / games;
    if (!shouldYield()) continue;
    options.onProgress?.(Math.min(1, Math.max(share, timeShare)), counted(selfPlay.games, "game"));
    await yieldToEventLoop();
  }
  const { players, turns, unfinished } = selfPlay;
  const { kind, ...learnt } = method.finish();
  const policy = { ...envelopeOf(game), kind, setup, players, turns, ...learnt };
  return { policy, seed, games: selfPlay.games, unfinished, inferred, warnings: warningsOf(selfPlay) };
}

function chooseMethod(selfPlay: SelfPlay, setup: unknown): [method: Method, inferred: string[]] {
  const { game, contest, turns } = selfPlay;
  const layout = inferMapLayout(game, setup, contest.teams);
  const closers = `Commands that can end a turn: ${turns.closers.join(", ") || "none"}.`;
  if (typeof layout === "string") {
    return [
      new PolicyGradient(selfPlay, setup),
      [`It learns which commands to send, and will not search: ${layout}.`, closers],
    ];
  }
  const method = "It learns the value of a position, and will search with it.";
  return [new ValueLearning(selfPlay, layout), [method, ...describeMapLayout(layout), closers]];
}

function warningsOf({ games, unfinished, decided, contest }: SelfPlay): string[] {
  const warnings: string[] = [];
  if (games < FEW_GAMES)
    warnings.push(`It played only ${counted(games, "game")}, and most games take thousands to learn.`);
  if (unfinished > games * UNFINISHED_SHARE) {
    warnings.push(
      `${counted(unfinished, "game")} had no result to learn from after ${counted(MAX_GAME_STEPS, "step")}.`,
    );
  }
  if (decided === 0 && games > unfinished) {
    const advice = contest.teams.length === 1 ? " Give it an easier setup, or give the game scores." : "";
    warnings.push(`No game had a winner or scores to learn from.${advice}`);
  }
  return warnings;
}
