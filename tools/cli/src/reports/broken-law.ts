import type { Failure } from "@turnlog/check";
import { describeFailure } from "@turnlog/check/internal";
import type { Game } from "@turnlog/engine";
import { recordCommandLine, traceHint } from "../command-line.ts";
import { userFrames } from "../failure.ts";
import { tone } from "../output.ts";
import { type Saving, saveRecord } from "../record-files.ts";

/** These are about a game's words, scene and controls, which `trace` does not run. */
const UNTRACED_LAWS: readonly Failure["law"][] = ["presentation", "legible", "keys"];

/** A failure whose `record` is the path of its file, or `null` if it has none. */
export type SavedFailure = Omit<Failure, "record"> & { readonly record: string | null };

/** Writes a failure's record. If that cannot be done, the failure is still worth its report. */
export function saveFailure(game: Game, failure: Failure, options: Saving): SavedFailure {
  const { record } = failure;
  return { ...failure, record: record === undefined ? null : saveRecord(`${game.name}-failure`, record, options) };
}

/** A failure with its stack, its record, and the command that opens that at the failing step. */
export function describeSavedFailure({ record, ...failure }: SavedFailure, specifier: string): string[] {
  const { law, stack, steps, attempt } = failure;
  const tried = attempt ? ["--command", JSON.stringify(attempt.command), "--player", attempt.player] : [];
  return [
    ...describeFailure(failure, tone),
    ...userFrames(stack).split("\n"),
    ...describeSavedRecord(record, steps, specifier),
    ...(record === null || UNTRACED_LAWS.includes(law) ? [] : [traceHint(specifier, record, steps, ...tried)]),
  ];
}

/** Where a record is, and the command that opens it at a step. */
export function describeSavedRecord(file: string | null, step: number, specifier: string): string[] {
  if (file === null) return [];
  const replay = recordCommandLine(specifier, "replay", file, "--at", step);
  return [`Saved ${tone.plain(file)}.`, `To open it there: ${tone.command(replay)}`];
}
