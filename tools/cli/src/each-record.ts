import { InputError } from "@turnlog/base";
import { listRecordFiles, loadTimeline } from "@turnlog/loader";
import type { Timeline } from "@turnlog/record";
import { EXIT, invocation } from "./invocation.ts";
import { printError, warn } from "./output.ts";
import { ProgressBar } from "./progress-bar.ts";

/** A path that gave no timeline, and why. */
export interface Unread {
  readonly file: string;
  readonly error: string;
}

/** Visits the records in some files and folders. One that cannot be read is reported, and makes the exit code 2. */
export async function forEachRecord(
  paths: readonly string[],
  gamePath: string | undefined,
  visit: (timeline: Timeline) => void,
): Promise<Unread[]> {
  const files = listRecordFiles(paths);
  const unread: Unread[] = [];
  const bar = new ProgressBar(files.length, "records");
  try {
    for (const [index, { file, error }] of files.entries()) {
      const opened = error ?? (await loadTimeline(file, gamePath).catch(messageIfBadInput));
      if (typeof opened === "string" || opened.warnings.length > 0) bar.clear();
      if (typeof opened === "string") {
        // A game that cannot be loaded fails alike for every record.
        if (opened !== unread.at(-1)?.error) printError(opened);
        unread.push({ file, error: opened });
        invocation.exitCode = EXIT.badInput;
        continue;
      }
      try {
        warn(...opened.warnings);
        visit(opened);
      } finally {
        opened.close();
      }
      bar.show(index + 1);
    }
  } finally {
    bar.clear();
  }
  return unread;
}

/** The message of an `InputError`. Any other error is thrown on. */
export function messageIfBadInput(error: unknown): string {
  if (error instanceof InputError) return error.message;
  throw error;
}
