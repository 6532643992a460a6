// What the commands that play on the arena's threads or machines have in common.

import { existsSync, statSync } from "node:fs";
import type { ArenaObserver, ArenaRequest } from "@turnlog/arena";
import { InputError } from "@turnlog/base";
import { assertWritable } from "@turnlog/base/node";
import { DEFAULT_MAX_STEPS, defaultBotOf, splitBots } from "@turnlog/bots/internal";
import type { Game } from "@turnlog/engine";
import { isRecordName } from "@turnlog/loader";
import { openSource } from "@turnlog/record/internal";
import type { Command } from "commander";
import { duration, flag, timeout, wholeNumber } from "./flags.ts";
import { interruptibly } from "./interruption.ts";
import { printError, warn } from "./output.ts";
import { ProgressBar } from "./progress-bar.ts";
import { saveRecord } from "./record-files.ts";
import { number } from "./reports/numbers.ts";

export const DEFAULT_GAMES = 100;
const DEFAULT_WAIT_SECONDS = 30;

export interface ArenaRunOptions {
  readonly bots?: string[];
  readonly games?: number;
  readonly seed?: string;
  readonly setup?: string;
  readonly maxSteps?: number;
  readonly deadline?: number;
  readonly startup?: number;
  readonly workers?: number;
  readonly redis?: string;
  readonly wait?: number;
  readonly csv?: string | true;
  readonly force?: boolean;
  readonly json?: boolean;
}

/** Adds the flags that say who plays, how and where. `games` describes the flag of that name. */
export function addArenaRunFlags(command: Command, games: string): Command {
  return command
    .option("--bots <a,b>", "the bots; one alone plays itself (default: the game's own, or random)", splitBots)
    .option("--games <n>", games, wholeNumber(1))
    .addOption(flag.seed())
    .addOption(flag.setup())
    .addOption(flag.maxSteps(number(DEFAULT_MAX_STEPS)))
    .addOption(flag.deadline("10s for an exec bot or a module"))
    .option("--startup <time>", "how long a bot may take to start (default: 10s)", timeout)
    .addOption(flag.workers().conflicts("redis"))
    .option("--redis <url>", "have the matches played by `turnlog worker`s, on any machines")
    .option("--wait <time>", `how long to wait for Redis or a worker (default: ${DEFAULT_WAIT_SECONDS}s)`, duration);
}

/** Adds `--csv`, which writes `rows`, with `--force` and `--json`. */
export function addReportFlags(command: Command, rows: string): Command {
  return command
    .option("--csv [file]", `write ${rows} as CSV (default: to standard output)`)
    .addOption(flag.force())
    .addOption(flag.json())
    .hook("preAction", () => {
      const { json, csv }: ArenaRunOptions = command.opts();
      if (json && csv === true) command.error("--csv needs a file when --json has standard output.");
      if (typeof csv === "string") assertCsvWritable(csv, command.opts());
    });
}

/** `--csv` takes the next word as its file, so that may be a record which was meant to be read. */
function assertCsvWritable(file: string, options: ArenaRunOptions): void {
  if (isRecordName(file) || holdsRecord(file)) {
    throw new InputError(
      `--csv would write its table to ${file}, but that names a record. Name a .csv file, or put --csv last.`,
    );
  }
  assertWritable(file, options);
}

function holdsRecord(file: string): boolean {
  if (!existsSync(file) || !statSync(file).isFile()) return false;
  try {
    openSource(file).bytes.close();
    return true;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

export function runSettingsOf(game: Game, options: ArenaRunOptions): Omit<ArenaRequest, "games"> {
  const { bots = [defaultBotOf(game)], seed, maxSteps, workers, redis, wait = DEFAULT_WAIT_SECONDS * 1000 } = options;
  return {
    ...{ bots, seed, maxSteps, workers },
    deadlineMs: options.deadline,
    startupMs: options.startup,
    redis: redis === undefined ? undefined : { url: redis, waitMs: wait },
  };
}

/** Runs a job of so many matches under a progress bar, until it is done or Ctrl-C is pressed. */
export function watchMatches<T>(game: Game, matches: number, job: (observer: ArenaObserver) => Promise<T>): Promise<T> {
  const bar = new ProgressBar(matches, "matches");
  const onBrokenMatch = (record: string): void => {
    bar.clear();
    const file = saveRecord(game.name, record);
    if (file !== null) printError(`The match up to the fault is in ${file}.`);
  };
  const onWarning = (message: string): void => {
    bar.clear();
    warn(message);
  };
  return interruptibly((signal) =>
    job({ signal, onProgress: (games) => bar.show(games), onWarning, onBrokenMatch }),
  ).finally(() => bar.clear());
}
