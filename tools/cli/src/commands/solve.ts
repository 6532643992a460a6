import { assertWritable } from "@turnlog/base/node";
import { exploitabilityOf, solve, type TreeOptions } from "@turnlog/bots";
import type { Game, Metric } from "@turnlog/engine";
import { closeBots, loadBot, loadGame, writePolicy } from "@turnlog/loader";
import { type Command, InvalidArgumentError, Option } from "commander";
import { flag, GAME_HELP, wholeNumber, withExamples } from "../flags.ts";
import { loadSetup } from "../input/setup.ts";
import { interruptibly } from "../interruption.ts";
import { print, printJson, warn } from "../output.ts";
import { withProgress } from "../progress-bar.ts";
import { describeSavedPolicy } from "../reports/saved.ts";
import { exploitabilityLines, solutionLines } from "../reports/solution.ts";

interface Options {
  readonly target?: number;
  readonly maxIterations?: number;
  readonly bot?: string;
  readonly samples?: number;
  readonly setup?: string;
  readonly metric?: Metric;
  readonly maxNodes?: number;
  readonly output?: string;
  readonly force?: boolean;
  readonly json?: boolean;
}

export function define(command: Command): void {
  withExamples(command, "kuhn-poker -o policy.json", "leduc-poker --target 0.01", "kuhn-poker --bot random")
    .description("Find perfect play in a small zero-sum game of two seats, or measure how exploitable a bot is there.")
    .argument("<game>", GAME_HELP)
    .option("--target <x>", "stop at this exploitability (default: 0.001)", target)
    .option("--max-iterations <n>", "or after this many iterations (default: 100,000)", wholeNumber(1))
    .addOption(flag.output("the policy, for the bot policy:file=FILE"))
    .addOption(new Option("--bot <spec>", "measure this bot instead").conflicts(["target", "maxIterations", "output"]))
    .option("--samples <n>", "seeds to try it on, if its dice cannot be listed (default: 10 s' worth)", wholeNumber(1))
    .addOption(flag.setup())
    .addOption(flag.metric())
    .option("--max-nodes <n>", "refuse a game with a larger tree (default: 1,000,000)", wholeNumber(1))
    .addOption(flag.force())
    .addOption(flag.json())
    .action(async (specifier: string, options: Options) => {
      if (options.samples !== undefined && options.bot === undefined) command.error("--samples needs --bot.");
      const game = await loadGame(specifier);
      await (options.bot === undefined ? solveGame(game, specifier, options) : measure(game, options.bot, options));
    });
}

async function solveGame(game: Game, specifier: string, options: Options): Promise<void> {
  const { output } = options;
  if (output !== undefined) assertWritable(output, options);
  const solution = await watch(game, options, (settings) => solve(game, { ...options, ...settings }));
  if (!solution) return;
  const { policy, ...figures } = solution;
  if (output !== undefined) writePolicy(output, policy, options);
  warn(...figures.warnings);
  if (options.json) return printJson({ game: game.name, file: output, ...figures });
  print(...solutionLines(game, solution));
  if (output !== undefined) print("", describeSavedPolicy(output, specifier, options.setup));
}

async function measure(game: Game, spec: string, options: Options): Promise<void> {
  const bot = await loadBot(game, spec, 2, {});
  const measuring = watch(game, options, (settings) => exploitabilityOf(game, bot, { ...options, ...settings }));
  const found = await measuring.finally(() => closeBots([bot]));
  if (!found) return;
  warn(...found.warnings);
  if (options.json) printJson({ game: game.name, bot: spec, ...found });
  else print(...exploitabilityLines(game, spec, found));
}

/** Runs a job under a progress bar. It has no result if Ctrl-C came too soon. */
function watch<T>(game: Game, options: Options, job: (settings: TreeOptions) => Promise<T>): Promise<T | undefined> {
  const { setup } = loadSetup(game, options.setup);
  return interruptibly(
    (signal) =>
      withProgress((onProgress) => job({ setup, signal, onProgress })).catch((error) => {
        if (!signal.aborted) throw error;
        warn("Stopped before there was a result.");
        return undefined;
      }),
    1,
  );
}

function target(text: string): number {
  if (text.trim() !== "" && Number(text) >= 0) return Number(text);
  throw new InvalidArgumentError("It takes a number from 0, such as 0.001.");
}
