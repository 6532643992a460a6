import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@turnlog/base";
import { withFile, writeWhole } from "@turnlog/base/node";

const DIGITS = 6;
const RECORD_NAME = /^match-\d+\.jsonl$/;

/** Where an arena keeps a match. Matches count from 1. */
export function recordFile(folder: string, match: number): string {
  return join(folder, `match-${String(match).padStart(DIGITS, "0")}.jsonl`);
}

/** Makes the folder. Unless `mayHoldRecords`, it refuses one that has another arena's. */
export function prepareFolder(folder: string, mayHoldRecords: boolean): void {
  const names = withFile("write", folder, () => {
    mkdirSync(folder, { recursive: true });
    return readdirSync(folder);
  });
  if (mayHoldRecords || !names.some((name) => RECORD_NAME.test(name))) return;
  const ways = "Choose another folder, go on with --resume, or replace them with --force.";
  throw new InputError(`${folder} already holds the records of an arena. ${ways}`);
}

/** An interrupted run may have written this record already, whole or in part. Any other file needs `force`. */
export function keepRecord(file: string, record: string, force: boolean): void {
  const isOwn = existsSync(file) && record.startsWith(withFile("read", file, () => readFileSync(file, "utf8")));
  writeWhole(file, record, { force: force || isOwn });
}
