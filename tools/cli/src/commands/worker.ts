import { workQueue } from "@turnlog/arena";
import { printable } from "@turnlog/base";
import { loadGame } from "@turnlog/loader";
import { type Command, Option } from "commander";
import { flag, repeated, withExamples } from "../flags.ts";
import { interruptibly } from "../interruption.ts";
import { invocation } from "../invocation.ts";

type Options = { redis: string; game?: string[]; bot?: string[]; workers?: number };

export function define(command: Command): void {
  withExamples(
    command,
    "--redis redis://127.0.0.1:6379",
    '--redis redis://127.0.0.1:6379 --game ./my-game.ts --bot "exec:python3 bot.py"',
  )
    .description(
      "Play the matches that `turnlog arena --redis` queues, until Ctrl-C. It runs the built-in games and bots and " +
        "those named here, and declines any other job.",
    )
    .addOption(new Option("--redis <url>", "the Redis that holds the queue").makeOptionMandatory())
    .option("--game <path>", "a game that it may play (repeatable)", repeated)
    .option("--bot <spec>", "a module or exec bot that it may run, as the arena names it (repeatable)", repeated)
    .addOption(flag.workers())
    .action(work);
}

async function work({ redis, game = [], bot = [], workers }: Options): Promise<void> {
  const settings = { url: redis, games: await Promise.all(game.map(loadGame)), bots: bot, workers };
  await interruptibly((signal) =>
    workQueue(settings, signal, (line) => invocation.io.stderr.write(`${printable(line)}\n`)),
  );
}
