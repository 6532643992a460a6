import { gzipSync } from "node:zlib";
import { InputError } from "@turnlog/base";
import { writeWhole } from "@turnlog/base/node";
import type { Failure } from "@turnlog/check";
import { describeFailure } from "@turnlog/check/internal";
import type { Game } from "@turnlog/engine";
import { isModulePath } from "@turnlog/loader";
import { commandLine, defaultRecordFile } from "../command-line.ts";
import { userFrames } from "../failure.ts";
import { tone, warn } from "../output.ts";
import { traceHint } from "./trace-hint.ts";

/** A failure whose `record` is the path of its file, or `null` if it has none. */
export type SavedFailure = Omit<Failure, "record"> & { readonly record: string | null };

type Saving = { output?: string; force?: boolean };

/** Writes a failure's record. If that cannot be done, the failure is still worth its report. */
export function saveFailure(game: Game, failure: Failure, options: Saving): SavedFailure {
  const { record } = failure;
  return { ...failure, record: record === undefined ? null : saveRecord(`${game.name}-failure`, record, options) };
}

/** Writes a record that a search found, and returns its file. If that cannot be done, it warns and returns `null`. */
export function saveRecord(name: string, record: string, options: Saving): string | null {
  const file = options.output ?? defaultRecordFile(name);
  try {
    writeWhole(file, /\.gz$/i.test(file) ? gzipSync(record) : record, options);
    return file;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    warn(error.message);
    return null;
  }
}

/** A failure with its stack, its record, and the command that opens that at the failing step. */
export function describeSavedFailure({ record, ...failure }: SavedFailure, specifier: string): string[] {
  const frames = userFrames(Object.assign(new Error(), { stack: failure.stack })).split("\n");
  const told = describeFailure(failure, tone);
  return [
    ...told,
    ...frames,
    ...describeSavedRecord(record, failure.steps, specifier),
    ...describeCode(record, failure, specifier),
  ];
}

function describeCode(file: string | null, { steps, attempt }: Omit<Failure, "record">, specifier: string): string[] {
  if (file === null) return [];
  const tried = attempt ? ["--command", JSON.stringify(attempt.command), "--player", attempt.player] : [];
  return [traceHint(file, steps, isModulePath(specifier) ? specifier : undefined, ...tried)];
}

/** Where a record is, and the command that opens it at a step. */
export function describeSavedRecord(file: string | null, step: number, specifier: string): string[] {
  if (file === null) return [];
  const replay = commandLine("replay", file, "--at", step, ...(isModulePath(specifier) ? ["--game", specifier] : []));
  return [`Saved ${tone.plain(file)}.`, `To open it there: ${tone.command(replay)}`];
}
