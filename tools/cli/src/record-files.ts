// Where commands write their records.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@turnlog/base";
import { writeText } from "@turnlog/base/node";
import { warn } from "./output.ts";

/** The flags that say where to write. */
export type Saving = { output?: string; force?: boolean };

/** The first of matches/NAME-1.jsonl, matches/NAME-2.jsonl… that does not exist yet. */
export function defaultRecordFile(name: string): string {
  for (let number = 1; ; number++) {
    const file = join("matches", `${name}-${number}.jsonl`);
    if (!existsSync(file) && !existsSync(`${file}.gz`)) return file;
  }
}

/** Writes a record that a search found, and returns its file. If that cannot be done, it warns and returns `null`. */
export function saveRecord(name: string, record: string, options: Saving = {}): string | null {
  const file = options.output ?? defaultRecordFile(name);
  try {
    writeText(file, record, options);
    return file;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    warn(error.message);
    return null;
  }
}
