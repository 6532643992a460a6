import { counted, isContainer, quote } from "@turnlog/base";
import type { CheckReport } from "@turnlog/check";
import { type CorpusReport, numberedFile } from "@turnlog/check/internal";
import type { Game } from "@turnlog/engine";
import { print, printJson, tone, warn } from "../output.ts";
import { describeSavedFailure, saveFailure } from "../reports/broken-law.ts";
import { describeCoverage } from "../reports/coverage.ts";
import { type CheckFlags, reproduction } from "./flags.ts";

const SHOWN_PATHS = 20;

/** With `--corpus` it has one, which is `null` if the check failed. */
type Report = CheckReport & { readonly corpus?: CorpusReport | null };

/** Prints a check's report, and saves its failures. Returns the file of the first, if there is one. */
export function printReport(game: Game, specifier: string, flags: CheckFlags, report: Report): string | undefined {
  const failures = report.failures.map((failure, index) => ({
    ...saveFailure(game, failure, { ...flags, output: flags.output && numberedFile(flags.output, index) }),
    reproduce: reproduction(specifier, flags, failure),
  }));
  const failure = failures.at(0);
  if (flags.json) {
    const advisories = report.advisories.map((advisory) => ({ ...advisory, record: null }));
    printJson({ game: game.name, ...report, advisories, failures, failure, reproduce: failure?.reproduce });
    warn(...report.warnings, ...(report.corpus?.warnings ?? []));
    return failure?.record ?? undefined;
  }
  const effort = `${counted(report.runs, "run")}, ${counted(report.steps, "step")}`;
  const against = flags.against === undefined ? "" : ` against ${tone.heading(flags.against)}`;
  const done =
    failure && report.runs === 0
      ? "the last failure is still there"
      : `${effort} ${tone.quiet(`(seed ${report.seed})`)}`;
  print(`${tone.heading(game.name)}${against}: ${done}`);
  const summary = [
    ...(failure ? [] : [...describeCoverage(report), ...describeSetups(game, flags)]),
    ...describeSecrets(report),
  ];
  if (summary.length > 0) print(...summary);
  for (const each of failures) {
    const again = each.reproduce ? [`To find it again: ${tone.command(each.reproduce)}`] : [];
    print("", ...describeSavedFailure(each, specifier), ...again);
  }
  const warnings = report.warnings.filter((warning) => warning !== report.secrecy?.note);
  const closing = [...warnings.map(tone.bad), ...describeCorpus(flags, report), ...verdictOf(flags, report)];
  if (closing.length > 0) print("", ...closing);
  return failure?.record ?? undefined;
}

function describeSetups({ setups, schemas }: Game, { setup, against }: CheckFlags): string[] {
  if (setups !== undefined || setup !== undefined || against !== undefined) return [];
  const { data } = schemas.setup.safeParse({});
  if (!isContainer(data) || Object.keys(data).length === 0) return [];
  return [tone.plain(`Only the default setup, ${quote(data)}, was played. List others in the game's setups.`)];
}

function describeCorpus({ corpus: folder }: CheckFlags, { corpus }: Report): string[] {
  if (corpus === undefined) return [];
  if (corpus === null) return [tone.plain(`Nothing was added to ${folder}, because the check failed.`)];
  const { files, added, warnings } = corpus;
  const summary = `${folder} has ${counted(files.length, "record")} of this game, ${added.length} of them new.`;
  return [...warnings.map(tone.bad), tone.plain(summary)];
}

function describeSecrets({ secrets, secrecy }: CheckReport): string[] {
  if (!secrecy) return [];
  const listed = (paths: readonly string[]): string => {
    const rest = paths.length > SHOWN_PATHS ? `, and ${paths.length - SHOWN_PATHS} more` : "";
    return tone.plain(paths.slice(0, SHOWN_PATHS).join(", ") + rest);
  };
  return [
    "",
    tone.heading("Who can see what"),
    ...(secrets.length > 0 ? [`  Hidden from a seat: ${listed(secrets.map(({ path }) => path))}`] : []),
    ...(secrecy.visible.length > 0 ? [`  Known to it:        ${listed(secrecy.visible)}`] : []),
    ...(secrecy.reveals.length > 0 ? [`  May tell it more:   ${listed(secrecy.reveals)} (under reveals)`] : []),
    ...(secrecy.note ? [`  ${tone.bad(secrecy.note)}`] : []),
  ];
}

function verdictOf({ against, stateOnly }: CheckFlags, { failures, allowed, runs }: CheckReport): string[] {
  const waived = allowed.length > 0 ? [tone.plain(`Allowed: ${allowed.join(", ")}.`)] : [];
  if (failures.length === 1) return waived;
  if (failures.length > 1)
    return [...waived, tone.bad(`${failures.length} faults: ${failures.map(({ law }) => law).join(", ")}.`)];
  if (runs === 0) return [tone.bad("It was stopped before it had finished a run, so nothing was checked.")];
  if (against !== undefined) return [tone.good(`No difference was found${stateOnly ? ", leaving events aside" : ""}.`)];
  return [...waived, tone.good(allowed.length > 0 ? "No other law was broken." : "No law was broken.")];
}
