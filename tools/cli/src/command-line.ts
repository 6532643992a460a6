import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

/** A command to suggest, quoted so that it can be pasted into a shell. */
export function commandLine(...words: readonly (string | number)[]): string {
  return ["npx turnlog", ...words.map((word) => shellWord(String(word)))].join(" ");
}

export function shellWord(word: string): string {
  return /^[\w./:=,@%+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** The version of this turnlog. */
export const VERSION: string = createRequire(import.meta.url)("turnlog/package.json").version;

/** The first of matches/NAME-1.jsonl, matches/NAME-2.jsonl… that does not exist yet. */
export function defaultRecordFile(name: string): string {
  for (let number = 1; ; number++) {
    const file = join("matches", `${name}-${number}.jsonl`);
    if (!existsSync(file) && !existsSync(`${file}.gz`)) return file;
  }
}
