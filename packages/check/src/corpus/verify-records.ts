import assert from "node:assert/strict";
import { fileURLToPath } from "node:url";
import { InputError } from "@turnlog/base";
import type { Game } from "@turnlog/engine";
import { listRecordFiles } from "@turnlog/loader";
import { openTimeline, type VerifyOptions, verify } from "@turnlog/record";

const SHOWN_DIFFERENCES = 3;

/**
 * Throws unless today's rules decide every record in a folder, or one record, as it was recorded. A folder with no
 * record fails too. It works with any test runner: `test("records", () => verifyRecords(game, "corpus"))`.
 */
export function verifyRecords(game: Game, path: string | URL, options: VerifyOptions = {}): void {
  const root = typeof path === "string" ? path : fileURLToPath(path);
  const faults = listRecordFiles([root]).flatMap(({ file, error }) => error ?? faultsOf(game, file, options));
  if (faults.length > 0) assert.fail(faults.join("\n"));
}

function faultsOf(game: Game, file: string, options: VerifyOptions): string[] {
  try {
    const timeline = openTimeline(game, file);
    const { differences } = verify(timeline, options);
    timeline.close();
    if (differences.length === 0) return [];
    return [
      `${file} differs under today's rules:`,
      ...differences.slice(0, SHOWN_DIFFERENCES).map(({ step, message }) => `  step ${step}: ${message}`),
      `  "turnlog trace" with --at ${differences[0].step} shows the code. If the change is intended, run "turnlog verify --update".`,
    ];
  } catch (error) {
    if (error instanceof InputError) return [error.message];
    throw error;
  }
}
