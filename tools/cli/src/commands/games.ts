import { listGames, loadGame } from "@turnlog/loader";
import type { Command } from "commander";
import { flag, GAME_HELP, withExamples } from "../flags.ts";
import { print, printJson } from "../output.ts";
import { describeGame, gameAsJson, listOfGames } from "../reports/games.ts";

export function define(command: Command): void {
  withExamples(command, "", "alpaca-emblem", "./my-game.ts --json")
    .description("List the games at hand, or describe one: its setup, commands, events and bots.")
    .argument("[game]", GAME_HELP)
    .addOption(flag.json())
    .action(games);
}

async function games(specifier: string | undefined, options: { json?: boolean }): Promise<void> {
  const chosen = specifier === undefined ? await listGames() : [await loadGame(specifier)];
  if (options.json) return printJson({ games: chosen.map(gameAsJson) });
  print(...(specifier === undefined ? listOfGames(chosen) : describeGame(chosen[0])));
}
