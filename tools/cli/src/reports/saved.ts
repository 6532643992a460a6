import { statSync } from "node:fs";
import { counted } from "@turnlog/base";
import { readRecord } from "@turnlog/record";
import { commandLine, recordCommandLine } from "../command-line.ts";
import { print, tone } from "../output.ts";

/** Says where a match that was played in the terminal is, and how to watch it or go on. It gives away no seed. */
export function reportSaved(file: string, game: string | undefined): void {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return;
  const { length, ending } = readRecord(file);
  print(`Saved ${tone.plain(file)} (${counted(length, "step")}).`);
  print(`To watch it: ${tone.command(recordCommandLine(game, "replay", file))}`);
  if (!ending?.outcome) print(`To go on:    ${tone.command(recordCommandLine(game, "play", "--resume", file))}`);
}

/** Where a policy is, and how to run it with the `--setup` that it was made for. */
export function describeSavedPolicy(file: string, specifier: string, setup: string | undefined): string {
  const setupFlag = setup === undefined ? [] : ["--setup", setup];
  const run = commandLine("run", specifier, ...setupFlag, "--bots", `policy:file=${file}`);
  return `Saved ${tone.plain(file)}. To see it play: ${tone.command(run)}`;
}
