import { shellWord } from "@turnlog/base";
import type { Command } from "commander";
import { commandLine } from "../command-line.ts";
import { flag, withExamples } from "../flags.ts";
import { print, printJson, tone } from "../output.ts";
import { scaffold } from "../scaffold.ts";

export function define(command: Command): void {
  withExamples(command, "my-game", "my-race --no-kit")
    .description(
      "Start a project: a working game with an invariant, a scene, tests and stored matches, to change into your own.",
    )
    .argument("<name>", "the folder to make; the game is named after it")
    .option("--kit", "start from a card game on turnlog/kit, with hidden hands and a nested decision", true)
    .option("--no-kit", "start from a race that is written with defineGame")
    .addOption(flag.force())
    .addOption(flag.json())
    .action(create);
}

function create(folder: string, options: { kit?: boolean; force?: boolean; json?: boolean }): void {
  const { name, files } = scaffold(folder, options);
  if (options.json) printJson({ name, folder, files });
  else printNextSteps(folder, name);
}

function printNextSteps(folder: string, name: string): void {
  const steps = [
    `cd ${shellWord(folder)}`,
    "npm install",
    "npm test",
    commandLine("run", name, "-o", "first.jsonl"),
    commandLine("replay", "first.jsonl"),
    commandLine("check", name),
    commandLine("play", name),
  ];
  print(
    `Made ${tone.heading(folder)}. The rules are in game.ts. Next:`,
    "",
    ...steps.map((step) => `  ${tone.command(step)}`),
  );
}
