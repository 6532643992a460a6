import { createRequire } from "node:module";

/** A command to suggest, quoted so that it can be pasted into a shell. */
export function commandLine(...words: readonly (string | number)[]): string {
  return ["npx turnlog", ...words.map((word) => shellWord(String(word)))].join(" ");
}

export function shellWord(word: string): string {
  return /^[\w./:=,@%+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** The version of this turnlog. */
export const VERSION: string = createRequire(import.meta.url)("turnlog/package.json").version;
