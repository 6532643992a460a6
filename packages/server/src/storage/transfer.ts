import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@turnlog/base";
import { readText, type WriteOptions, withFile, writeWhole } from "@turnlog/base/node";
import { readRecord } from "@turnlog/record";
import { MAX_RECORD_LENGTH } from "../limits.ts";
import { type Commit, recordOf, stoppedLine } from "../matches/commit.ts";
import { type Head, headAfter } from "../matches/match-log.ts";
import { RpcError } from "../rpc/errors.ts";
import { FolderStore } from "./folder-store.ts";
import { PostgresStore } from "./postgres-store.ts";

const SERVED_RECORD = /^([0-9a-f]{16})\.jsonl$/;

/** Writes the records of some matches in a database, or else of all, as `ID.jsonl`. Gives how many that was. */
export function exportRecords(
  url: string,
  dir: string,
  wanted: readonly string[],
  options: WriteOptions,
): Promise<number> {
  return withDatabase(url, async (database) => {
    const ids = wanted.length > 0 ? wanted : await database.allIds();
    for (const id of ids) {
      const found = await database.readAny(id);
      const head = found?.commits.reduce<Head | undefined>(headAfter, undefined);
      if (!found || !head) throw new InputError(`The database has no match "${id}".`);
      writeWhole(
        join(dir, `${id}.jsonl`),
        recordOf(found.commits) + (found.isOpen ? stoppedLine(head.status) : ""),
        options,
      );
    }
    return ids.length;
  });
}

/**
 * Copies the matches of a stopped server's folder into a database: the open ones with their tokens, receipts and clocks,
 * and the records of the closed ones. Those that the database has already are skipped, so it can be run again.
 */
export function importFolder(
  url: string,
  dir: string,
  warn: (error: unknown) => void,
): Promise<{ copied: number; skipped: number }> {
  withFile("read", dir, () => readdirSync(dir));
  return withDatabase(url, async (database) => {
    const folder = new FolderStore(dir, warn);
    try {
      const counts = { copied: 0, skipped: 0 };
      const shift = database.now() - folder.now();
      for (const id of readdirSync(dir).flatMap((name) => SERVED_RECORD.exec(name)?.[1] ?? [])) {
        const commits = (await folder.read(id, 0)) ?? closedMatch(join(dir, id), warn);
        const isCopied = await copy(
          database,
          id,
          commits.map((commit) => withClocksShifted(commit, shift)),
        );
        counts[isCopied ? "copied" : "skipped"]++;
      }
      return counts;
    } finally {
      await folder.close();
    }
  });
}

/** Adds all that the database lacks at once, so no server sees half of it. It leaves a match that has gone its own way. */
async function copy(database: PostgresStore, id: string, commits: readonly Commit[]): Promise<boolean> {
  const stored = (await database.readAny(id))?.commits ?? [];
  if (stored.some(({ at }, index) => at !== commits[index]?.at)) return false;
  if (stored.length === commits.length) return false;
  const head = stored.reduce<Head | undefined>(headAfter, undefined);
  if (await database.appendAll(id, commits.slice(stored.length), head)) return true;
  throw new InputError(`Match ${id} was played on while it was being copied.`);
}

function closedMatch(path: string, warn: (error: unknown) => void): Commit[] {
  // An open match that is damaged has been reported already.
  if (existsSync(`${path}.journal`) || existsSync(`${path}.open.json`)) return [];
  try {
    const file = `${path}.jsonl`;
    const content = readText(file, MAX_RECORD_LENGTH).toString();
    const { header, length: step, ending } = readRecord({ file, content });
    const change = { lines: [content], patch: [], revisions: [], status: { step, active: [], ending } };
    const settings = { game: header.game, names: header.names, tokens: {} };
    return [{ version: 1, at: Math.floor(statSync(file).mtimeMs), settings, change, isClosed: true }];
  } catch (error) {
    warn(error);
    return [];
  }
}

/** Each store has its own time. */
function withClocksShifted(commit: Commit, shift: number): Commit {
  const { timing } = commit;
  return { ...commit, timing: timing && { ...timing, now: timing.now + shift } };
}

async function withDatabase<T>(url: string, work: (database: PostgresStore) => Promise<T>): Promise<T> {
  const database = new PostgresStore(url);
  try {
    await database.open();
    return await work(database);
  } catch (error) {
    throw error instanceof RpcError ? error.cause : error;
  } finally {
    await database.close();
  }
}
