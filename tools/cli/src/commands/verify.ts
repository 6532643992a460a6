import { InputError, isContainer } from "@turnlog/base";
import { type FileVerification, listRecordFiles, verifyFiles } from "@turnlog/loader";
import { type Command, Option } from "commander";
import { traceHint } from "../command-line.ts";
import { flag, withExamples } from "../flags.ts";
import { EXIT, invocation } from "../invocation.ts";
import { print, printError, printJson, warn } from "../output.ts";
import { ProgressBar } from "../progress-bar.ts";
import { describeBriefly, describeVerification, summarize, verificationAsJson } from "../reports/verification.ts";

type Options = {
  all?: boolean;
  stateOnly?: boolean;
  update?: boolean;
  stepTimeout?: number;
  workers?: number;
  game?: string;
  json?: boolean;
};

const KEPT_ADVICE =
  "If the change is intended, delete the records that were kept. turnlog check --corpus makes new ones.";

export function define(command: Command): void {
  withExamples(command, "match.jsonl", "matches --game ./my-game.ts --json", "corpus --update")
    .description("Decide each recorded command anew, and report where today's rules differ. Exits 1 if they do.")
    .argument("<paths...>", "records, or folders of them")
    .option("--all", "of many records, print every verdict and difference, not only each first difference")
    .option("--state-only", "compare the state after each step, not its events")
    .addOption(
      new Option("--update", "replace each record that differs by what today's rules make of its commands").conflicts(
        "stateOnly",
      ),
    )
    .addOption(flag.stepTimeout())
    .addOption(flag.workers())
    .addOption(flag.game())
    .addOption(flag.json())
    .action(verify);
}

async function verify(paths: string[], options: Options): Promise<void> {
  if (options.update && paths.includes("-"))
    throw new InputError("--update replaces files, and standard input is not one.");
  const files = listRecordFiles(paths);
  const results: FileVerification[] = [];
  const bar = new ProgressBar(files.length, "records");
  try {
    for await (const result of verifyFiles(files, { ...options, stepTimeoutMs: options.stepTimeout })) {
      results.push(result);
      const lines = options.json ? [] : linesOf(result, options.all || files.length === 1);
      if (lines.length > 0 || result.warnings.length > 0 || result.error !== undefined) bar.clear();
      warn(...result.warnings);
      if (result.error !== undefined) printError(result.error);
      if (lines.length > 0) print(lines.join("\n"));
      if (results.length < files.length) bar.show(results.length);
    }
  } finally {
    bar.clear();
  }
  if (options.json) printJson({ ok: results.every(({ ok }) => ok), records: results.map(verificationAsJson) });
  else printClosing(results, options);
  if (results.some(({ error }) => error !== undefined)) invocation.exitCode = EXIT.badInput;
  else if (results.some(({ ok }) => !ok)) invocation.exitCode = EXIT.finding;
}

function printClosing(results: readonly FileVerification[], { game }: Options): void {
  if (results.length > 1) print(summarize(results));
  const changed = results.find(({ ok, differences }) => !ok && differences.length > 0);
  if (!changed || changed.file === "-") return;
  const [{ step, path, recorded }] = changed.differences;
  // The command on the closing line comes after the last step.
  const isAfter = path === "end" && isContainer(recorded) && recorded.command !== null;
  print(changed.update ? KEPT_ADVICE : traceHint(game, changed.file, isAfter ? step + 1 : step));
}

function linesOf(result: FileVerification, inFull: boolean): string[] {
  if (result.error !== undefined) return [];
  if (inFull) return describeVerification(result);
  return result.differences.length === 0 ? [] : describeBriefly(result);
}
