import { type Command, InvalidArgumentError, Option } from "commander";
import type { Game } from "turnlog";
import type { SprtBounds } from "turnlog/bots";
import { type ArenaOutcome, type ArenaRequest, executeArena } from "#arena";
import { DEFAULT_MAX_STEPS, defaultBotOf, METRICS, splitBots } from "#bots";
import { counted } from "#engine";
import { assertWritable, writeWhole } from "#files";
import { loadGame } from "#node";
import { defaultRecordFile } from "../default-file.ts";
import { BOT_HELP, flag, GAME_HELP, LONGEST_WAIT_MS, wholeNumber, withExamples, withNegativeValues } from "../flags.ts";
import { loadSetup } from "../input/setup.ts";
import { interruptibly } from "../interruption.ts";
import { print, printError, printJson, warn } from "../output.ts";
import { ProgressBar } from "../progress-bar.ts";
import { arenaCsv, arenaLines } from "../reports/arena.ts";

const DEFAULT_GAMES = 100;
const DEFAULT_SPRT_GAMES = 20_000;
const DEFAULT_WAIT_SECONDS = 30;

interface Options
  extends Pick<ArenaRequest, "seed" | "metric" | "maxSteps" | "records" | "resume" | "force" | "workers"> {
  readonly bots?: string[];
  readonly games?: number;
  readonly setup?: string;
  readonly deadline?: number;
  readonly startup?: number;
  readonly sprt?: SprtBounds | true;
  readonly losses?: string | true;
  readonly csv?: string | true;
  readonly redis?: string;
  readonly wait?: number;
  readonly json?: boolean;
}

export function define(command: Command): void {
  withExamples(
    withNegativeValues(command),
    "connect-four --bots mcts,greedy,random --games 120",
    "connect-four --bots ./new.ts,./old.ts --sprt --records losses --losses",
    './my-game.ts --bots "exec:python3 bot.py,random" --deadline 500',
  )
    .description(`Play bots against each other, each seed with the seats rotated, and rate them. ${BOT_HELP}`)
    .argument("<game>", GAME_HELP)
    .option("--bots <a,b>", "the bots; one alone plays itself (default: the game's own, or random)", splitBots)
    .option(
      "--games <n>",
      `matches in all (default: ${DEFAULT_GAMES}; with --sprt, ${DEFAULT_SPRT_GAMES.toLocaleString("en-US")})`,
      wholeNumber(1),
    )
    .addOption(flag.seed())
    .addOption(flag.setup())
    .addOption(flag.maxSteps())
    .addOption(flag.deadline())
    .option("--startup <ms>", "how long a bot may take to start (default: 10,000)", wholeNumber(1, LONGEST_WAIT_MS))
    .addOption(
      new Option(
        "--metric <name>",
        "what a match is worth (default: value, if the game has evaluate; else wins)",
      ).choices(METRICS),
    )
    .option("--sprt [elo0,elo1]", "stop once the first of two bots is shown better, or not (default: 0,20)", bounds)
    .option("--records <folder>", "keep the matches' records in a folder")
    .option("--losses [bot]", "keep only those that this bot lost (default: the first)")
    .option("--resume", "go on from where the same command was interrupted")
    .addOption(flag.workers().conflicts("redis"))
    .option("--redis <url>", "have the matches played by `turnlog worker`s, on any machines")
    .option(
      "--wait <seconds>",
      `how long to wait for Redis or a worker (default: ${DEFAULT_WAIT_SECONDS})`,
      wholeNumber(1),
    )
    .option("--csv [file]", "write the table as CSV (default: to standard output)")
    .addOption(flag.force())
    .addOption(flag.json())
    .action((specifier: string, options: Options) => {
      if (options.json && options.csv === true) command.error("--csv needs a file when --json has standard output.");
      return arena(specifier, options);
    });
}

async function arena(specifier: string, options: Options): Promise<void> {
  const game = await loadGame(specifier);
  const order = orderOf(game, options);
  if (typeof options.csv === "string") assertWritable(options.csv, options);
  const { report, isComplete, roundLength } = await watch(game, order);

  if (!isComplete) warn(`Stopped after ${counted(report.games, "match", "matches")}. Add --resume to go on.`);
  else if (report.games % roundLength !== 0) {
    warn(`--games is not a multiple of ${roundLength}, so the last seed was not played in every seating.`);
  }
  warn(...report.warnings);
  if (options.json) printJson(isComplete ? report : { ...report, interrupted: true });
  else if (options.csv === true) process.stdout.write(arenaCsv(report));
  else print(...arenaLines(report, { ...order, maxSteps: order.maxSteps ?? DEFAULT_MAX_STEPS }));
  if (typeof options.csv === "string" && isComplete) writeWhole(options.csv, arenaCsv(report), options);
}

function orderOf(game: Game, options: Options): ArenaRequest {
  const { seed, metric, maxSteps, records, resume, force, workers, redis, wait = DEFAULT_WAIT_SECONDS } = options;
  const bots = options.bots ?? [defaultBotOf(game)];
  return {
    ...{ bots, seed, metric, maxSteps, records, resume, force, workers },
    games: options.games ?? (options.sprt ? DEFAULT_SPRT_GAMES : DEFAULT_GAMES),
    setup: loadSetup(game, options.setup).setup,
    deadlineMs: options.deadline,
    startupMs: options.startup,
    sprt: options.sprt === true ? {} : options.sprt,
    lossesOf: options.losses === true ? bots[0] : options.losses,
    redis: redis === undefined ? undefined : { url: redis, waitMs: wait * 1000 },
  };
}

function watch(game: Game, order: ArenaRequest): Promise<ArenaOutcome> {
  const bar = new ProgressBar(order.games, "matches");
  const onBrokenMatch = (record: string): void => {
    const file = defaultRecordFile(game.name);
    bar.clear();
    writeWhole(file, record);
    printError(`The match up to the fault is in ${file}.`);
  };
  const onWarning = (message: string): void => {
    bar.clear();
    warn(message);
  };
  return interruptibly((signal) =>
    executeArena(game, order, { signal, onProgress: (games) => bar.show(games), onWarning, onBrokenMatch }),
  ).finally(() => bar.clear());
}

function bounds(text: string): SprtBounds {
  const [, elo0, elo1] = /^(-?\d+(?:\.\d+)?), *(-?\d+(?:\.\d+)?)$/.exec(text) ?? [];
  if (Number(elo0) < Number(elo1)) return { elo0: Number(elo0), elo1: Number(elo1) };
  throw new InvalidArgumentError("It takes two leads in Elo, the smaller first, such as 0,20.");
}
