import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@turnlog/base";
import { withFile } from "@turnlog/base/node";

const DIGITS = 6;
const RECORD_NAME = /^match-\d+\.jsonl$/;
/** What an arena that was killed while it wrote a record has left of it. */
const ABANDONED_DRAFT = /^match-\d+\.jsonl\.[0-9a-f]{8}\.tmp$/;

/** Where an arena keeps a match. Matches count from 1. */
export function recordFile(folder: string, match: number): string {
  return join(folder, `match-${String(match).padStart(DIGITS, "0")}.jsonl`);
}

/** Makes the folder. Unless `mayHoldRecords`, it refuses one that has another arena's. */
export function prepareFolder(folder: string, mayHoldRecords: boolean): void {
  const names = withFile("write", folder, () => {
    mkdirSync(folder, { recursive: true });
    const found = readdirSync(folder);
    if (mayHoldRecords) for (const name of found) if (ABANDONED_DRAFT.test(name)) rmSync(join(folder, name));
    return found;
  });
  if (mayHoldRecords || !names.some((name) => RECORD_NAME.test(name))) return;
  const ways =
    "Choose another folder, go on with --resume if it was interrupted and its code is unchanged, or replace them with --force.";
  throw new InputError(`${folder} already holds the records of an arena. ${ways}`);
}

/** Removes the records of an earlier arena, and nothing else. */
export function clearFolder(folder: string): void {
  withFile("write", folder, () => {
    for (const name of readdirSync(folder)) if (RECORD_NAME.test(name)) rmSync(join(folder, name));
  });
}
