import { type ArenaRequest, executeArena } from "@turnlog/arena";
import { counted } from "@turnlog/base";
import { writeWhole } from "@turnlog/base/node";
import type { SprtBounds } from "@turnlog/bots";
import { DEFAULT_MAX_STEPS } from "@turnlog/bots/internal";
import type { Game } from "@turnlog/engine";
import { loadGame } from "@turnlog/loader";
import { type Command, InvalidArgumentError } from "commander";
import {
  type ArenaRunOptions,
  addArenaRunFlags,
  addReportFlags,
  DEFAULT_GAMES,
  runSettingsOf,
  watchMatches,
} from "../arena-run.ts";
import { BOT_HELP, flag, GAME_HELP, withExamples, withNegativeValues } from "../flags.ts";
import { loadSetup } from "../input/setup.ts";
import { print, printCsv, printJson, warn } from "../output.ts";
import { arenaCsv, arenaLines } from "../reports/arena.ts";
import { number } from "../reports/numbers.ts";

const DEFAULT_SPRT_GAMES = 20_000;

interface Options extends ArenaRunOptions, Pick<ArenaRequest, "metric" | "records" | "resume"> {
  readonly sprt?: SprtBounds | true;
  readonly losses?: string | true;
}

export function define(command: Command): void {
  withExamples(
    withNegativeValues(command),
    "connect-four --bots mcts,greedy,random --games 120",
    "connect-four --bots ./new.ts,./old.ts --sprt --records losses --losses",
    './my-game.ts --bots "exec:python3 bot.py,random" --deadline 500',
  )
    .description(`Play bots against each other, each seed with the seats rotated, and rate them. ${BOT_HELP}`)
    .argument("<game>", GAME_HELP);
  addArenaRunFlags(command, `matches in all (default: ${DEFAULT_GAMES}; with --sprt, ${number(DEFAULT_SPRT_GAMES)})`)
    .addOption(flag.metric())
    .option("--sprt [elo0,elo1]", "stop once the first of two bots is shown better, or not (default: 0,20)", bounds)
    .option("--records <folder>", "keep the matches' records in a folder")
    .option("--losses [bot]", "keep only those that this bot lost (default: the first)")
    .option("--resume", "go on from where the same command was interrupted");
  addReportFlags(command, "a row for each bot").action(arena);
}

async function arena(specifier: string, options: Options): Promise<void> {
  const game = await loadGame(specifier);
  const request = requestOf(game, options);
  const { report, isComplete, roundLength, sides } = await watchMatches(game, request.games, (observer) =>
    executeArena(game, request, observer),
  );

  if (!isComplete) warn(`Stopped after ${counted(report.games, "match", "matches")}. Add --resume to go on.`);
  else if (report.games % roundLength !== 0) {
    warn(`--games is not a multiple of ${roundLength}, so the last seed was not played in every seating.`);
  }
  warn(...report.warnings);
  if (options.json) printJson(isComplete ? report : { ...report, interrupted: true });
  else if (options.csv === true) printCsv(arenaCsv(report));
  else print(...arenaLines(report, { ...request, sides, maxSteps: request.maxSteps ?? DEFAULT_MAX_STEPS }));
  if (typeof options.csv === "string" && isComplete) writeWhole(options.csv, arenaCsv(report), options);
}

function requestOf(game: Game, options: Options): ArenaRequest {
  const { metric, records, resume, force } = options;
  const settings = runSettingsOf(game, options);
  return {
    ...settings,
    ...{ metric, records, resume, force },
    games: options.games ?? (options.sprt ? DEFAULT_SPRT_GAMES : DEFAULT_GAMES),
    setup: loadSetup(game, options.setup).setup,
    sprt: options.sprt === true ? {} : options.sprt,
    lossesOf: options.losses === true ? settings.bots[0] : options.losses,
  };
}

function bounds(text: string): SprtBounds {
  const [, elo0, elo1] = /^(-?\d+(?:\.\d+)?), *(-?\d+(?:\.\d+)?)$/.exec(text) ?? [];
  if (Number(elo0) < Number(elo1)) return { elo0: Number(elo0), elo1: Number(elo1) };
  throw new InvalidArgumentError("It takes two leads in Elo, the smaller first, such as 0,20.");
}
