import { type Command, InvalidArgumentError, Option } from "commander";
import type { CheckReport } from "turnlog/check";
import type { CheckProgress } from "#check";
import { checkOnCores } from "#check";
import { counted } from "#engine";
import { assertWritable } from "#files";
import { loadGame } from "#node";
import { flag, GAME_HELP, wholeNumber, withExamples } from "../flags.ts";
import { readSetup } from "../input/setup.ts";
import { interruptibly } from "../interruption.ts";
import { commandLine, EXIT, print, printJson, tone, warn } from "../output.ts";
import { withProgress } from "../progress-bar.ts";
import { describeSavedFailure, saveFailure } from "../reports/broken-law.ts";
import { describeCoverage } from "../reports/coverage.ts";

type Options = {
  runs?: number;
  time?: number;
  seed?: string;
  skip?: number;
  setup?: string;
  maxSteps?: number;
  stepTimeout?: number;
  bots: boolean;
  workers?: number;
  output?: string;
  force?: boolean;
  json?: boolean;
};

const UNIT_MS: Readonly<Record<string, number>> = { ms: 1, "": 1000, s: 1000, m: 60_000, h: 3_600_000 };

export function define(command: Command): void {
  withExamples(command, "alpaca-emblem", "./my-game.ts --time 5m -o failure.jsonl")
    .description(
      "Play generated matches, hold each to the laws, and shrink the first failure to a short record. Exits 1 if a law is broken.",
    )
    .argument("<game>", GAME_HELP)
    .option("--runs <n>", "matches to play (default: 1,000, or fewer if they are long)", wholeNumber(1))
    .option("--time <time>", "go on for this long: seconds, or as in 90s, 5m, 1h", duration)
    .addOption(new Option("--seed <seed>", "any text; the same seed gives the same runs (default: a new one)"))
    .option("--skip <n>", "leave out the seed's first n runs", wholeNumber(0))
    .addOption(flag.setup())
    .option("--max-steps <n>", "stop a match at this many steps (default: 2,000)", wholeNumber(0))
    .addOption(flag.stepTimeout())
    .option("--no-bots", "do not let the game's own bots play")
    .addOption(flag.workers())
    .addOption(flag.output("a failure's record (default: under matches/)"))
    .addOption(flag.force())
    .addOption(flag.json())
    .action(check);
}

async function check(specifier: string, options: Options): Promise<void> {
  const game = await loadGame(specifier);
  if (options.output !== undefined) assertWritable(options.output, options);
  const settings = {
    ...options,
    setup: readSetup(options.setup),
    timeMs: options.time,
    stepTimeoutMs: options.stepTimeout,
  };
  const report = await interruptibly((signal) =>
    withProgress((show) =>
      checkOnCores(game, specifier, {
        ...settings,
        signal,
        onProgress: (done) => show(done.share, progressText(done)),
      }),
    ),
  );
  const failure = report.failure && saveFailure(game, report.failure, options);
  const reproduce = reproduction(specifier, options, report);
  const effort = `${counted(report.runs, "run")}, ${counted(report.steps, "step")}`;
  const heading = `${tone.heading(game.name)}: ${effort} ${tone.quiet(`(seed ${report.seed})`)}`;
  if (failure) process.exitCode = EXIT.finding;
  if (options.json) {
    printJson({ game: game.name, ...report, failure, reproduce });
    warn(...report.warnings);
  } else if (failure) {
    print(
      heading,
      "",
      ...describeSavedFailure(failure, specifier),
      `To find it again: ${tone.command(reproduce ?? "")}`,
    );
  } else {
    print(heading, ...describeCoverage(report), "", ...report.warnings.map(tone.bad), tone.good("No law was broken."));
  }
}

function progressText({ runs, steps, shrunkTo }: CheckProgress): string {
  if (shrunkTo !== undefined) return `a law is broken; shrunk to ${counted(shrunkTo, "step")} so far`;
  return `${counted(runs, "run")}, ${counted(steps, "step")}`;
}

function reproduction(specifier: string, options: Options, { reproduce }: CheckReport): string | undefined {
  if (!reproduce) return undefined;
  const flags = {
    "--seed": reproduce.seed,
    "--skip": reproduce.skip || undefined,
    "--runs": reproduce.runs,
    "--setup": options.setup,
    "--max-steps": options.maxSteps,
    "--step-timeout": options.stepTimeout,
  };
  const given = Object.entries(flags).flatMap(([name, value]) => (value === undefined ? [] : [name, value]));
  return commandLine("check", specifier, ...given, ...(options.bots ? [] : ["--no-bots"]));
}

function duration(text: string): number {
  const [, amount, unit] = /^(\d*\.?\d+)(ms|s|m|h|)$/.exec(text) ?? [];
  const milliseconds = Math.ceil(Number(amount) * UNIT_MS[unit]);
  if (milliseconds > 0 && Number.isSafeInteger(milliseconds)) return milliseconds;
  throw new InvalidArgumentError("It takes a number of seconds, or a time such as 90s, 5m or 1h.");
}
