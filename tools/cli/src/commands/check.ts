import { LineCoverage } from "@turnlog/check/internal";
import { type Command, Option } from "commander";
import type { CheckFlags } from "../checking/flags.ts";
import { flag, GAME_HELP, repeated, wholeNumber, withExamples } from "../flags.ts";

export function define(command: Command): void {
  withExamples(
    command,
    "alpaca-emblem",
    "./my-game.ts --time 5m -o failure.jsonl",
    "./my-game.ts --allow keys --watch",
    "./my-game.ts --against git:HEAD",
  )
    .description(
      "Play generated matches, hold each to the laws, and shrink each different fault to a short record. Exits 1 if a law is broken.",
    )
    .argument("<game>", GAME_HELP)
    .option("--allow <law>", "let this law be broken without failing (repeatable)", repeated)
    .option("--bail", "stop at the first fault")
    .option("--watch", "check again on every save, the last failure first")
    .option("--against <other>", "look only for where it plays otherwise than another game, or than git:REV")
    .option("--state-only", "with --against, let the events differ")
    .option("--runs <n>", "matches to play (default: 1,000, or fewer if they are long)", wholeNumber(1))
    .addOption(flag.time("go on"))
    .addOption(flag.shrinkTime())
    .addOption(flag.seed("runs"))
    .option("--skip <n>", "leave out the seed's first n runs", wholeNumber(0))
    .addOption(flag.setup())
    .addOption(flag.maxSteps("2,000"))
    .addOption(flag.stepTimeout())
    .addOption(flag.noBots())
    .addOption(flag.workers())
    .addOption(flag.output("the first failure's record (default: under matches/)"))
    .addOption(
      new Option("--corpus <dir>", "if it passes, save a few records that reach all that it reached").conflicts([
        "watch",
        "against",
      ]),
    )
    .addOption(flag.force())
    .addOption(flag.json())
    .action(async (specifier: string, flags: CheckFlags) => {
      // Lines can be followed only in what is loaded later, and the rest of the command loads the built-in games.
      const lines = flags.against === undefined ? LineCoverage.start() : undefined;
      await (await import("../checking/check.ts")).check(specifier, flags, lines);
    });
}
