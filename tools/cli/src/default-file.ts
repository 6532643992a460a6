import { existsSync } from "node:fs";
import { join } from "node:path";

/** The first of matches/NAME-1.jsonl, matches/NAME-2.jsonl… that does not exist yet. */
export function defaultRecordFile(name: string): string {
  for (let number = 1; ; number++) {
    const file = join("matches", `${name}-${number}.jsonl`);
    if (!existsSync(file) && !existsSync(`${file}.gz`)) return file;
  }
}
