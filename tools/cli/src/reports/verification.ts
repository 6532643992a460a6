import { counted } from "@turnlog/base";
import type { FileVerification } from "@turnlog/loader";
import type { Difference } from "@turnlog/record";
import { userFrames } from "../failure.ts";
import { tone } from "../output.ts";
import { number } from "./numbers.ts";
import { table } from "./table.ts";

export function verificationAsJson(result: FileVerification): object {
  const { file, ok, steps, differences, inherited, warnings, error, update } = result;
  const withoutStack = ({ stack: _, ...difference }: Difference): object => difference;
  return {
    file,
    ok,
    steps,
    firstDifferentStep: differences.at(0)?.step ?? null,
    differences: differences.map(withoutStack),
    inherited: inherited.map(withoutStack),
    warnings,
    error: error ?? null,
    updated: update?.isDone ?? false,
    kept: update?.isDone === false ? { step: update.step, reason: update.reason } : null,
  };
}

/** A record's verdict, with every difference. */
export function describeVerification(result: FileVerification): string[] {
  const { file, steps, differences, inherited } = result;
  const verdict = differences.length === 0 ? tone.good(`ok, ${counted(steps, "step")}`) : tone.bad(extentOf(result));
  const before = `Inherited from the rules before the fork, and not counted: ${counted(inherited.length, "difference")}.`;
  return [
    `${tone.heading(file)}: ${verdict}`,
    ...differenceLines(differences),
    ...updateLines(result),
    ...(inherited.length > 0 ? [tone.quiet(`  ${before} --json lists them.`)] : []),
  ];
}

/** A record that changed, with its first difference. */
export function describeBriefly(result: FileVerification): string[] {
  const verdict = `${tone.heading(result.file)}: ${tone.bad(extentOf(result))}`;
  return [verdict, ...differenceLines(result.differences.slice(0, 1)), ...updateLines(result)];
}

function updateLines({ update }: FileVerification): string[] {
  if (!update) return [];
  if (!update.isDone) return [`  ${tone.bad(`Kept as it was, because of step ${update.step}: ${update.reason}`)}`];
  const { outcome } = update;
  return [
    `  ${tone.good("Updated.")}${tone.plain(outcome ? ` It ended: ${outcome.before} Now: ${outcome.after}` : "")}`,
  ];
}

export function summarize(results: readonly FileVerification[]): string {
  const unreadable = results.filter(({ error }) => error !== undefined).length;
  const updated = results.filter(({ update }) => update?.isDone).length;
  const ok = results.filter((result) => result.ok).length - updated;
  const changed = results.length - ok - updated - unreadable;
  const isUpdate = results.some(({ update }) => update);
  const parts = [
    tone.good(`${ok} ok`),
    ...(updated > 0 ? [tone.good(`${updated} updated`)] : []),
    ...(changed > 0 ? [tone.bad(`${changed} ${isUpdate ? "kept" : "changed"}`)] : []),
    ...(unreadable > 0 ? [tone.bad(`${unreadable} unreadable`)] : []),
  ];
  return `${counted(results.length, "record")}: ${parts.join(", ")}.`;
}

function extentOf({ steps, differences }: FileVerification): string {
  const different = new Set(differences.map(({ step }) => step)).size;
  return `differs at ${counted(different, "step")} of ${number(steps)}, first at step ${differences[0].step}`;
}

function differenceLines(differences: readonly Difference[]): string[] {
  const rows = differences.map(({ step, kind, message }) => [
    "",
    `step ${step}`,
    tone.quiet(kind),
    tone.plain(message),
  ]);
  // One fault usually throws at many steps, and its stack is worth reading once.
  const shown = new Set<string>();
  return table(rows).flatMap((line, index) => {
    const frames = userFrames(differences[index].stack).trimEnd();
    if (frames === "" || shown.has(frames)) return [line];
    shown.add(frames);
    return [line, frames];
  });
}
