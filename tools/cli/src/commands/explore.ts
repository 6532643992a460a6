import { counted } from "@turnlog/base";
import { assertWritable } from "@turnlog/base/node";
import type { Exploration } from "@turnlog/check";
import { DEFAULT_MAX_POSITIONS, runExploration } from "@turnlog/check/internal";
import { loadGame } from "@turnlog/loader";
import { type Command, Option } from "commander";
import { flag, GAME_HELP, wholeNumber, withExamples } from "../flags.ts";
import { readSetup } from "../input/setup.ts";
import { interruptibly } from "../interruption.ts";
import { EXIT, invocation } from "../invocation.ts";
import { print, printJson, tone, warn } from "../output.ts";
import { withProgress } from "../progress-bar.ts";
import { describeSavedFailure, saveFailure } from "../reports/broken-law.ts";
import { number } from "../reports/numbers.ts";
import { table } from "../reports/table.ts";

type Options = {
  depth?: number;
  seed?: string;
  allDice?: boolean;
  setup?: string;
  maxPositions?: number;
  stepTimeout?: number;
  output?: string;
  force?: boolean;
  json?: boolean;
};

export function define(command: Command): void {
  withExamples(command, "tic-tac-toe", "connect-four --depth 8", "kuhn-poker --all-dice")
    .description(
      "Visit every sequence of legal commands for one seed or all dice, count them, and check the invariants. Exits 1 if a law is broken.",
    )
    .argument("<game>", GAME_HELP)
    .option("--depth <n>", "how many steps deep to go (default: to the end of the game, at most 100)", wholeNumber(0))
    .addOption(new Option("--seed <seed>", "the dice that every sequence rolls (default: 1)"))
    .addOption(new Option("--all-dice", "try every way that the dice can fall, not one seed's").conflicts("seed"))
    .addOption(flag.setup())
    .option("--max-positions <n>", "stop after this many positions (default: 1,000,000)", wholeNumber(1))
    .addOption(flag.stepTimeout())
    .addOption(flag.output("a counterexample's record (default: under matches/)"))
    .addOption(flag.force())
    .addOption(flag.json())
    .action(explore);
}

async function explore(specifier: string, options: Options): Promise<void> {
  const game = await loadGame(specifier);
  if (options.output !== undefined) assertWritable(options.output, options);
  const { value: setup, rethrow } = readSetup(options.setup);
  const settings = { ...options, setup, stepTimeoutMs: options.stepTimeout };
  const cap = options.maxPositions ?? DEFAULT_MAX_POSITIONS;
  const found = await interruptibly((signal) =>
    withProgress((show) =>
      runExploration(game, { ...settings, signal }, (depth, positions) =>
        show(positions / cap, `of the cap: ${counted(positions, "position")}, at depth ${depth}`),
      ),
    ),
  ).catch(rethrow);
  const failure = found.failure && saveFailure(game, found.failure, options);
  if (failure) invocation.exitCode = EXIT.finding;
  if (options.json) {
    // A reader of JSON would round a count beyond 2^53, so such a one is written as text.
    const exact = (count: number | bigint): number | string => (typeof count === "bigint" ? String(count) : count);
    const depths = found.depths.map((counts) => ({ ...counts, sequences: exact(counts.sequences) }));
    printJson({ game: game.name, ...found, depths, failure });
    return warn(...found.warnings);
  }
  const rows = found.depths.map(({ depth, sequences, positions }) =>
    [depth, sequences, positions].map((count) => number(count)),
  );
  print(
    `${tone.heading(game.name)} ${tone.quiet(options.allDice ? "(all dice)" : `(seed ${found.seed})`)}`,
    ...table([["Depth", "Sequences", "Positions"].map(tone.heading), ...rows], "rrr"),
    "",
    ...found.warnings.map(tone.plain),
    ...(failure ? describeSavedFailure(failure, specifier) : [verdictOf(found)]),
  );
}

function verdictOf({ complete, exhausted, depths }: Exploration): string {
  if (!complete) return "No law was broken in the part that was searched.";
  const reach = exhausted ? "the end of the game" : `depth ${depths.length - 1}`;
  return tone.good(`Every sequence was visited to ${reach}. No law was broken.`);
}
