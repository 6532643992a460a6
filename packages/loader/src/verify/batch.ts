import { InputError } from "@turnlog/base";
import { type Timeline, type Verification, type VerifyOptions, verify } from "@turnlog/record";
import type { RecordFile } from "../record-files.ts";
import { loadTimeline } from "../records.ts";
import { type Update, updateFile } from "./update.ts";

/** What came of verifying one file. */
export interface FileVerification extends Verification {
  readonly file: string;
  readonly steps: number;
  readonly warnings: readonly string[];
  /** Why the file could not be read. */
  readonly error?: string;
  /** With `update`, what became of a record that differs. */
  readonly update?: Update;
}

/** How to verify files. */
export interface BatchOptions extends VerifyOptions {
  /** The `--game` to read them with. */
  readonly game?: string;
  /** Replace each record that differs by what today's rules make of its commands. */
  readonly update?: boolean;
}

/** Some files to verify. */
export interface VerifyBatch extends BatchOptions {
  readonly files: readonly RecordFile[];
}

/** Verifies a batch, in whichever thread this is. */
export default async function verifyBatch({ files, ...options }: VerifyBatch): Promise<FileVerification[]> {
  const results: FileVerification[] = [];
  for (const { file, error } of files) results.push(error ? unreadable(file, error) : await verifyFile(file, options));
  return results;
}

async function verifyFile(file: string, { game, update, ...options }: BatchOptions): Promise<FileVerification> {
  let timeline: Timeline | undefined;
  try {
    timeline = await loadTimeline(file, game);
    // Faulty rules may give anything, and only plain data can leave a thread.
    const verification: Verification = JSON.parse(JSON.stringify(verify(timeline, options)));
    const result = { file, steps: timeline.length, ...verification, warnings: timeline.record.warnings };
    if (!update || result.ok) return result;
    const done = updateFile(timeline, result.differences, options.stepTimeoutMs);
    return { ...result, ok: done.isDone, update: done };
  } catch (error) {
    if (error instanceof InputError) return unreadable(file, error.message);
    throw error;
  } finally {
    timeline?.close();
  }
}

function unreadable(file: string, error: string): FileVerification {
  return { file, steps: 0, ok: false, differences: [], inherited: [], warnings: [], error };
}
