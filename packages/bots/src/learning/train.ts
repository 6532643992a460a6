import { counted, InputError, shouldYield, yieldToEventLoop } from "@turnlog/base";
import type { Game } from "@turnlog/engine";
import { freshSeed, storeSetup } from "@turnlog/engine/internal";
import { type LearnedPolicy, policyOf } from "../policy/learned.ts";
import { MAX_GAME_STEPS, SelfPlay } from "./self-play.ts";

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
  /** Reasons to expect little of the policy. */
  readonly warnings: readonly string[];
}

/** Learns to play a game by self-play, from the seats' views and legal commands alone. */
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
  for (let timeShare = 0, share = 0; Math.max(share, timeShare) < 1 && !signal?.aborted; ) {
    // With a number of games the clock can stop training, but has no say in what is learnt.
    selfPlay.learner.progress = share;
    selfPlay.playGame();
    timeShare = (performance.now() - began) / timeMs;
    share = games === undefined ? timeShare : selfPlay.games / games;
    if (!shouldYield()) continue;
    options.onProgress?.(Math.min(1, Math.max(share, timeShare)), counted(selfPlay.games, "game"));
    await yieldToEventLoop();
  }
  selfPlay.update();
  const policy = policyOf(game, setup, selfPlay.learner.actor, selfPlay.turnRule);
  return { policy, seed, games: selfPlay.games, unfinished: selfPlay.unfinished, warnings: warningsOf(selfPlay) };
}

function warningsOf({ games, unfinished }: SelfPlay): string[] {
  const warnings: string[] = [];
  if (games < FEW_GAMES)
    warnings.push(`It played only ${counted(games, "game")}, and most games take thousands to learn.`);
  if (unfinished > games * UNFINISHED_SHARE) {
    warnings.push(
      `${counted(unfinished, "game")} had no result to learn from after ${counted(MAX_GAME_STEPS, "step")}.`,
    );
  }
  return warnings;
}
