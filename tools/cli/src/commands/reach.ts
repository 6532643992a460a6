import { counted, quote } from "@turnlog/base";
import { assertWritable } from "@turnlog/base/node";
import { describeChanges, describeStory, runReach } from "@turnlog/check/internal";
import { loadGame } from "@turnlog/loader";
import type { Command } from "commander";
import { flag, GAME_HELP, wholeNumber, withExamples } from "../flags.ts";
import { readSetup } from "../input/setup.ts";
import { interruptibly } from "../interruption.ts";
import { EXIT, invocation } from "../invocation.ts";
import { print, printJson, tone, warn } from "../output.ts";
import { withProgress } from "../progress-bar.ts";
import { saveRecord } from "../record-files.ts";
import { describeSavedRecord } from "../reports/broken-law.ts";

type Options = {
  runs?: number;
  time?: number;
  shrinkTime?: number;
  seed?: string;
  setup?: string;
  maxSteps?: number;
  stepTimeout?: number;
  bots: boolean;
  output?: string;
  force?: boolean;
  json?: boolean;
};

export function define(command: Command): void {
  withExamples(
    command,
    `alpaca-emblem 'events.exists(e, e.type == "unitDied")'`,
    "connect-four 'state.discs == 42' -o full.jsonl",
  )
    .description("Find a short match in which an expression comes to hold, and save it. Exits 1 if none is found.")
    .argument("<game>", GAME_HELP)
    .argument("<expression>", "a condition in CEL, as for find: over state, before, command, events, player and step")
    .option("--runs <n>", "matches to search (default: 5,000, or fewer if they are long)", wholeNumber(1))
    .addOption(flag.time("search"))
    .addOption(flag.shrinkTime())
    .addOption(flag.seed("match"))
    .addOption(flag.setup())
    .addOption(flag.maxSteps("2,000"))
    .addOption(flag.stepTimeout())
    .addOption(flag.noBots())
    .addOption(flag.output("the record (default: under matches/)"))
    .addOption(flag.force())
    .addOption(flag.json())
    .action(reach);
}

async function reach(specifier: string, expression: string, options: Options): Promise<void> {
  const game = await loadGame(specifier);
  if (options.output !== undefined) assertWritable(options.output, options);
  const { value: setup, rethrow } = readSetup(options.setup);
  const settings = {
    ...options,
    setup,
    timeMs: options.time,
    shrinkTimeMs: options.shrinkTime,
    stepTimeoutMs: options.stepTimeout,
  };
  const result = await interruptibly((signal) =>
    withProgress((show) =>
      runReach(game, expression, { ...settings, signal }, ({ share, runs, shrunkTo }) =>
        show(
          share,
          shrunkTo === undefined ? counted(runs, "run") : `found; shrunk to ${counted(shrunkTo, "step")} so far`,
        ),
      ),
    ),
  ).catch(rethrow);
  const { found, seed, searched, warnings } = result;
  const summary = { game: game.name, found, seed, searched, warnings };
  warn(...warnings);
  if (!result.found) {
    invocation.exitCode ??= EXIT.finding;
    if (options.json) return printJson({ ...summary, steps: null, record: null });
    const effort = `${counted(searched.runs, "run")} and ${counted(searched.steps, "step")} (seed ${seed})`;
    return print(
      tone.bad(`Not reached in ${effort}.`),
      "It may still be possible: try --time, or a --setup that starts nearer.",
    );
  }
  const { match, steps, story, changes } = result;
  const record = saveRecord(`${game.name}-reached`, result.record, options);
  if (record === null) invocation.exitCode = EXIT.badInput;
  if (options.json) return printJson({ ...summary, steps, record, story, changes });
  print(
    `${tone.heading(`Reached in ${counted(steps, "step")}`)} ${tone.quiet(`(seed ${match.seed}, setup ${quote(match.setup)})`)}`,
    ...describeStory(result, tone),
    ...describeChanges({ steps, changes }, tone),
    "",
    ...describeSavedRecord(record, steps, specifier),
  );
}
