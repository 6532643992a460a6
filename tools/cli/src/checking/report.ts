import { counted } from "@turnlog/base";
import type { CheckReport } from "@turnlog/check";
import type { Game } from "@turnlog/engine";
import { print, printJson, tone, warn } from "../output.ts";
import { describeSavedFailure, type SavedFailure, saveFailure } from "../reports/broken-law.ts";
import { describeCoverage } from "../reports/coverage.ts";
import { type CheckFlags, reproduction } from "./flags.ts";

const SHOWN_PATHS = 20;

/** Prints a check's report, and saves its failure. Returns the file of that, if there is one. */
export function printReport(game: Game, specifier: string, flags: CheckFlags, report: CheckReport): string | undefined {
  const failure = report.failure && saveFailure(game, report.failure, flags);
  const reproduce = reproduction(specifier, flags, report);
  const advisories = report.advisories.map((advisory) => ({ ...advisory, record: null }));
  if (flags.json) {
    printJson({ game: game.name, ...report, advisories, failure, reproduce });
    warn(...report.warnings);
    return failure?.record ?? undefined;
  }
  const effort = `${counted(report.runs, "run")}, ${counted(report.steps, "step")}`;
  const against = flags.against === undefined ? "" : ` against ${tone.heading(flags.against)}`;
  const done =
    report.runs === 0 ? "the last failure is still there" : `${effort} ${tone.quiet(`(seed ${report.seed})`)}`;
  print(`${tone.heading(game.name)}${against}: ${done}`);
  if (failure) {
    const again = reproduce ? [`To find it again: ${tone.command(reproduce)}`] : [];
    print(...describeSecrets(report), "", ...describeSavedFailure(failure, specifier), ...again);
  } else {
    const advice = advisories.flatMap((advisory) => [
      "",
      ...describeSavedFailure(advisory, specifier, "Warning").slice(0, -1),
    ]);
    const warnings = report.warnings.slice(advisories.length).filter((warning) => warning !== report.secrecy?.note);
    print(
      ...describeCoverage(report),
      ...describeSecrets(report),
      ...advice,
      "",
      ...warnings.map(tone.bad),
      verdictOf(flags, advisories),
    );
  }
  return failure?.record ?? undefined;
}

function describeSecrets({ secrets, secrecy, ok }: CheckReport): string[] {
  if (!secrecy) return [];
  const listed = (paths: readonly string[]): string => {
    const rest = paths.length > SHOWN_PATHS ? `, and ${paths.length - SHOWN_PATHS} more` : "";
    return tone.plain(paths.slice(0, SHOWN_PATHS).join(", ") + rest);
  };
  return [
    "",
    tone.heading(ok ? "Who can see what" : "Who can see what, as far as the check came"),
    ...(secrets.length > 0 ? [`  Hidden from a seat: ${listed(secrets.map(({ path }) => path))}`] : []),
    ...(secrecy.visible.length > 0 ? [`  Known to it:        ${listed(secrecy.visible)}`] : []),
    ...(secrecy.reveals.length > 0 ? [`  May tell it more:   ${listed(secrecy.reveals)} (events under reveals)`] : []),
    ...(secrecy.note ? [`  ${tone.bad(secrecy.note)}`] : []),
  ];
}

function verdictOf({ against, stateOnly }: CheckFlags, advisories: readonly SavedFailure[]): string {
  if (against !== undefined) return tone.good(`No difference was found${stateOnly ? ", leaving events aside" : ""}.`);
  if (advisories.length === 0) return tone.good("No law was broken.");
  const laws = advisories.map(({ law }) => law);
  const leak = laws.includes("secrecy") ? "A secret leaks. " : "";
  const strictly = laws.some((law) => law !== "view-hides") ? " With --strict it fails, and saves the match." : "";
  return tone.bad(
    `${leak}The check passed, with ${counted(laws.length, "warning")} above: ${laws.join(", ")}.${strictly}`,
  );
}
