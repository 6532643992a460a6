import { InputError } from "turnlog";
import { type Timeline, type Verification, verify } from "turnlog/record";
import { loadTimeline } from "../records.ts";
import type { RecordFile } from "./record-files.ts";

/** What came of verifying one file. */
export interface FileVerification extends Verification {
  readonly file: string;
  readonly steps: number;
  readonly warnings: readonly string[];
  /** Why the file could not be read. */
  readonly error?: string;
}

/** Some files, and the `--game` to read them with. */
export interface Batch {
  readonly files: readonly RecordFile[];
  readonly game: string | undefined;
}

/** Verifies a batch, in whichever thread this is. */
export default async function verifyBatch({ files, game }: Batch): Promise<FileVerification[]> {
  const results: FileVerification[] = [];
  for (const { file, error } of files) results.push(error ? unreadable(file, error) : await verifyFile(file, game));
  return results;
}

async function verifyFile(file: string, game: string | undefined): Promise<FileVerification> {
  let timeline: Timeline | undefined;
  try {
    timeline = await loadTimeline(file, game);
    // Faulty rules may give anything, and only plain data can leave a thread.
    const verification: Verification = JSON.parse(JSON.stringify(verify(timeline)));
    return { file, steps: timeline.length, ...verification, warnings: timeline.record.warnings };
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
