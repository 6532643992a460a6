import { loadGame } from "../games.ts";
import { ALL_CORES, inPool } from "../pool.ts";
import type { RecordFile } from "../record-files.ts";
import verifyBatch, { type BatchOptions, type FileVerification, type VerifyBatch } from "./batch.ts";

/** Less than this is done before threads would have started and warmed up. */
const LARGE_JOB_BYTES = 16 * 2 ** 20;
const BATCH_BYTES = 2 ** 18;
const BATCH_FILES = 64;

/** Verifies files, on all cores if there is much to do. The results come in the files' order. */
export async function* verifyFiles(
  files: readonly RecordFile[],
  { workers, ...options }: BatchOptions & { readonly workers?: number } = {},
): AsyncGenerator<FileVerification> {
  // A game that cannot be loaded is one fault, not one for each file.
  if (options.game !== undefined) await loadGame(options.game);
  const batches = [...inBatches(files, options)];
  const isLarge = files.reduce((sum, { bytes }) => sum + bytes, 0) >= LARGE_JOB_BYTES;
  const threads = Math.min(workers ?? (isLarge ? ALL_CORES : 1), batches.length);
  if (threads > 1) {
    const entry = new URL("./batch.js", import.meta.url);
    for await (const results of inPool<VerifyBatch, FileVerification[]>(entry, batches, threads)) yield* results;
  } else {
    for (const batch of batches) yield* await verifyBatch(batch);
  }
}

function* inBatches(all: readonly RecordFile[], options: BatchOptions): Generator<VerifyBatch> {
  for (let next = 0; next < all.length; ) {
    const files: RecordFile[] = [];
    for (let bytes = 0; next < all.length && bytes < BATCH_BYTES && files.length < BATCH_FILES; next++) {
      files.push(all[next]);
      bytes += all[next].bytes;
    }
    yield { files, ...options };
  }
}
