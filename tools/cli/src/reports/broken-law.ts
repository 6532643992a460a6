import { gzipSync } from "node:zlib";
import { type Game, InputError } from "turnlog";
import type { Failure } from "turnlog/check";
import { describeFailure } from "#check";
import { writeWhole } from "#files";
import { isModulePath } from "#node";
import { defaultRecordFile } from "../default-file.ts";
import { userFrames } from "../failure.ts";
import { commandLine, tone, warn } from "../output.ts";
import { joinShiftedLists } from "./shifted-lists.ts";

/** A failure whose `record` is the path of its file, or `null` if it has none. */
export type SavedFailure = Omit<Failure, "record"> & { readonly record: string | null };

/** Writes a failure's record. If that cannot be done, the failure is still worth its report. */
export function saveFailure(game: Game, failure: Failure, options: { output?: string; force?: boolean }): SavedFailure {
  if (failure.record === undefined) return { ...failure, record: null };
  const file = options.output ?? defaultRecordFile(`${game.name}-failure`);
  try {
    writeWhole(file, file.endsWith(".gz") ? gzipSync(failure.record) : failure.record, options);
    return { ...failure, record: file };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    warn(error.message);
    return { ...failure, record: null };
  }
}

/** A failure with its stack, its record, and the command that opens that at the failing step. */
export function describeSavedFailure({ record, ...failure }: SavedFailure, specifier: string): string[] {
  const frames = userFrames(Object.assign(new Error(), { stack: failure.stack })).split("\n");
  const lines = [...describeFailure({ ...failure, changes: joinShiftedLists(failure.changes) }, tone), ...frames];
  if (record === null) return lines;
  const replay = commandLine(
    "replay",
    record,
    "--at",
    failure.steps,
    ...(isModulePath(specifier) ? ["--game", specifier] : []),
  );
  return [...lines, `Saved ${tone.plain(record)}.`, `To open it there: ${tone.command(replay)}`];
}
