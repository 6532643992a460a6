import { type Command, Option } from "commander";
import { LineCoverage } from "#line-coverage";
import type { CheckFlags } from "../checking/flags.ts";
import { duration, flag, GAME_HELP, wholeNumber, withExamples } from "../flags.ts";

export function define(command: Command): void {
  withExamples(
    command,
    "alpaca-emblem",
    "./my-game.ts --time 5m -o failure.jsonl",
    "./my-game.ts --strict --watch",
    "./my-game.ts --against git:HEAD",
  )
    .description(
      "Play generated matches, hold each to the laws, and shrink the first failure to a short record. Exits 1 if a law is broken.",
    )
    .argument("<game>", GAME_HELP)
    .option("--strict", "fail on what is otherwise a warning: a leak, a key that is bound twice")
    .option("--watch", "check again on every save, the last failure first")
    .option("--against <other>", "look only for where it plays otherwise than another game, or than git:REV")
    .option("--state-only", "with --against, let the events differ")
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
    .action(async (specifier: string, flags: CheckFlags) => {
      // Lines can be followed only in what is loaded later, and the rest of the command loads the built-in games.
      const lines = flags.against === undefined ? new LineCoverage() : undefined;
      await (await import("../checking/check.ts")).check(specifier, flags, lines);
    });
}
