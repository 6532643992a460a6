import { counted, printable } from "@turnlog/base";
import { writeText } from "@turnlog/base/node";
import type { Game, Tagged } from "@turnlog/engine";
import { type CheckOptions, type CheckReport, runCheck } from "./check.ts";
import type { Failure } from "./failure.ts";
import { describeFailure } from "./failure-text.ts";

/** As `CheckOptions`, with a place for the record of a failure. */
export interface CheckGameOptions<SetupInput = unknown> extends CheckOptions<SetupInput> {
  /** Write the first failure's record to this file, and the next to `NAME.2.jsonl`, in place of any that are there. */
  readonly output?: string;
}

/** A game broke a law. The message tells the shrunk match of each fault, and how to find it again. */
export class CheckError extends Error {
  override name = "CheckError";

  constructor(
    message: string,
    /** The first broken law and its match. */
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
  const { failure, failures, runs, warnings } = report;
  if (!failure) return report;
  const lines = [`${game.name} failed after ${counted(runs, "run")}, with ${counted(failures.length, "fault")}.`];
  for (const [index, each] of failures.entries()) {
    const frames = each.stack?.split("\n").filter((line) => /^\s+at /.test(line)) ?? [];
    lines.push("", ...describeFailure(each), ...frames, "");
    if (each.record !== undefined && options.output !== undefined) {
      const file = numberedFile(options.output, index);
      writeText(file, each.record, { force: true });
      lines.push(`Saved ${file}. Open it with turnlog replay, at step ${each.steps}.`);
    } else if (each.record !== undefined)
      lines.push("To save the match for the viewer, give checkGame an `output` file.");
    lines.push(`To find it again, give checkGame ${JSON.stringify(each.reproduce)}.`);
  }
  throw new CheckError([...lines, ...warnings.map(printable)].join("\n"), failure, report);
}

/** The file for one of several records: `bug.jsonl` for the first, and `bug.2.jsonl` for the next. */
export function numberedFile(first: string, index: number): string {
  return index === 0 ? first : first.replace(/(\.jsonl)?(\.gz)?$/i, `.${index + 1}$&`);
}
