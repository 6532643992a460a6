import { startMatch } from "@turnlog/engine";
import { isModulePath, loadGame } from "@turnlog/loader";
import { recordMatch } from "@turnlog/record/node";
import type { Command } from "commander";
import { BOT_HELP, flag, GAME_HELP, withExamples } from "../flags.ts";
import { readCommandList } from "../input/command-list.ts";
import { loadSetup } from "../input/setup.ts";
import { addPlayOutFlags, assertCanReplace, openIfAsked, type PlayOutOptions, playOut, withBots } from "../play-out.ts";
import { defaultRecordFile } from "../record-files.ts";

type Options = PlayOutOptions & { seed?: string; setup?: string; names?: string[]; output?: string };

export function define(command: Command): void {
  withExamples(
    command,
    "alpaca-emblem --seed 42 -o match.jsonl",
    "connect-four --bots mcts,random --open",
    "./my-game.ts --setup setup.json --commands opening.jsonl",
  )
    .description(
      `Play one match: first any --commands, then the bots. With neither, the game's default bots play. ${BOT_HELP}`,
    )
    .argument("<game>", GAME_HELP)
    .addOption(flag.seed())
    .addOption(flag.setup())
    .addOption(flag.names())
    .addOption(flag.output("the record (.jsonl or .jsonl.gz)"));
  addPlayOutFlags(command).action(run);
}

async function run(specifier: string, options: Options): Promise<void> {
  const game = await loadGame(specifier);
  const gamePath = isModulePath(specifier) ? specifier : undefined;
  const { setup, players } = loadSetup(game, options.setup);
  const commands = options.commands === undefined ? [] : readCommandList(options.commands);
  const file = options.output ?? (options.open ? defaultRecordFile(game.name) : undefined);
  await withBots(game, players, options, async (bots) => {
    const match = startMatch(game, { seed: options.seed, setup, names: options.names ?? bots?.names });
    await assertCanReplace(file, match, bots?.seats);
    const recorder = file === undefined ? undefined : recordMatch(match, file, options);
    return playOut({ match, recorder, commands, bots, gamePath }, options);
  });
  await openIfAsked(file, gamePath, options);
}
