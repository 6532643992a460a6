// The commands that messages suggest.

import { shellWord } from "@turnlog/base";
import { isModulePath } from "@turnlog/loader";
import { tone } from "./output.ts";

type Word = string | number;

/** A command to suggest, quoted so that it can be pasted into a shell. */
export function commandLine(...words: readonly Word[]): string {
  return ["npx turnlog", ...words.map((word) => shellWord(String(word)))].join(" ");
}

/** A command that opens a record. A game that was named by its file must be named again, as the record does not say where that is. */
export function recordCommandLine(game: string | undefined, ...words: readonly Word[]): string {
  return commandLine(...words, ...(game !== undefined && isModulePath(game) ? ["--game", game] : []));
}

/** Tells how to trace a step that a report names. */
export function traceHint(game: string | undefined, file: string, step: number, ...flags: readonly Word[]): string {
  return `To see the code:  ${tone.command(recordCommandLine(game, "trace", file, "--at", step, ...flags))}`;
}
