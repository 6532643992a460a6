import { assertWritable } from "@turnlog/base/node";
import { policyBot, train } from "@turnlog/bots";
import { DEFAULT_TRAINING_MS, playBaselines } from "@turnlog/bots/internal";
import { loadGame, writePolicy } from "@turnlog/loader";
import { clamp } from "@turnlog/presenter";
import type { Command } from "commander";
import { flag, GAME_HELP, wholeNumber, withExamples } from "../flags.ts";
import { loadSetup } from "../input/setup.ts";
import { interruptibly } from "../interruption.ts";
import { print, printJson, tone, warn } from "../output.ts";
import { withProgress } from "../progress-bar.ts";
import { describeSavedPolicy } from "../reports/saved.ts";
import { trainingLines } from "../reports/training.ts";

/** How long the policy plays each baseline: a part of the training's time, within bounds. A search is slower. */
const BASELINE = { share: { learned: 0.05, value: 0.15 }, leastMs: 2000, mostMs: DEFAULT_TRAINING_MS };

interface Options {
  readonly time?: number;
  readonly games?: number;
  readonly seed?: string;
  readonly setup?: string;
  readonly output: string;
  readonly force?: boolean;
  readonly json?: boolean;
}

export function define(command: Command): void {
  withExamples(
    command,
    "lanterns --time 2m -o lanterns.json",
    "harbour -o harbour.json",
    "titan-defense --games 2000 --seed 1 -o towers.json",
  )
    .description(
      "Learn to play a game by self-play, and try the result against other bots. " +
        "For a game with pieces or a board it learns a value to search with, and for any other which commands to send.",
    )
    .argument("<game>", GAME_HELP)
    .addOption(flag.output("the policy, for the bot policy:file=FILE").makeOptionMandatory())
    .addOption(flag.time("train", "1m"))
    .option("--games <n>", "train for this many games: the same seed then gives the same file", wholeNumber(1))
    .addOption(flag.seed())
    .addOption(flag.setup())
    .addOption(flag.force())
    .addOption(flag.json())
    .action(trainAndReport);
}

async function trainAndReport(specifier: string, options: Options): Promise<void> {
  const { output, time, games } = options;
  const game = await loadGame(specifier);
  const { setup } = loadSetup(game, options.setup);
  assertWritable(output, options);
  const onInferred = (sentences: readonly string[]): void => {
    if (!options.json) print(...sentences.map(tone.plain), "");
  };
  const { training, baselines } = await interruptibly(async (signal) => {
    const began = performance.now();
    const settings = { timeMs: time, games, seed: options.seed, setup, signal, onInferred };
    const { policy, ...training } = await withProgress((onProgress) => train(game, { ...settings, onProgress }));
    writePolicy(output, policy, options);
    if (signal.aborted) return { training, baselines: [] };
    const timeMs = Math.round(
      clamp((performance.now() - began) * BASELINE.share[policy.kind], BASELINE.leastMs, BASELINE.mostMs),
    );
    const trial = { setup, seed: training.seed, timeMs, signal };
    const bot = policyBot(game, policy);
    return {
      training,
      baselines: await withProgress((onProgress) => playBaselines(game, bot, { ...trial, onProgress })),
    };
  });
  warn(...training.warnings);
  if (options.json) return printJson({ game: game.name, file: output, ...training, baselines });
  print(...trainingLines(game, training, baselines), "", describeSavedPolicy(output, specifier, options.setup));
}
