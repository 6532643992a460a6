import { counted } from "@turnlog/base";
import { writeWhole } from "@turnlog/base/node";
import type { Game, Tagged } from "@turnlog/engine";
import { type CheckOptions, type CheckReport, runCheck } from "./check.ts";
import type { Failure } from "./failure.ts";
import { describeFailure } from "./failure-text.ts";

/** As `CheckOptions`, with a place for the record of a failure. */
export interface CheckGameOptions<SetupInput = unknown> extends CheckOptions<SetupInput> {
  /** Write a failure's record to this file, in place of any that is there. By default, none is written. */
  readonly output?: string;
}

/** A game broke a law. The message tells the shrunk match and how to find it again. */
export class CheckError extends Error {
  override name = "CheckError";

  constructor(
    message: string,
    /** The broken law and its match. */
    readonly failure: Failure,
    /** The whole report. */
    readonly report: CheckReport,
  ) {
    super(message);
  }
}

/** Plays generated matches and holds each to every law. It rejects with a `CheckError` if one is broken, so await it. */
export async function checkGame<SetupInput>(
  game: Game<object, Tagged, Tagged, object, unknown, SetupInput>,
  options: CheckGameOptions<NoInfer<SetupInput>> = {},
): Promise<CheckReport> {
  const report = await runCheck(game, options);
  const { failure, runs, reproduce } = report;
  if (!failure) return report;
  const { output } = options;
  const frames = failure.stack?.split("\n").filter((line) => /^\s+at /.test(line)) ?? [];
  const lines = [`${game.name} failed after ${counted(runs, "run")}.`, "", ...describeFailure(failure), ...frames, ""];
  if (failure.record !== undefined && output !== undefined) {
    writeWhole(output, failure.record, { force: true });
    lines.push(`Saved ${output}. Open it with turnlog replay, at step ${failure.steps}.`);
  } else if (failure.record !== undefined)
    lines.push("To save the match for the viewer, give checkGame an `output` file.");
  lines.push(`To find it again, give checkGame ${JSON.stringify(reproduce)}.`);
  throw new CheckError(lines.join("\n"), failure, report);
}
