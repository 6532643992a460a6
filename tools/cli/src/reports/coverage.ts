import { counted } from "@turnlog/base";
import type { CheckReport, Coverage } from "@turnlog/check";
import { tone } from "../output.ts";
import { number } from "./numbers.ts";
import { table } from "./table.ts";

/** What a check reached: how deep its runs went, and a column each for commands, events and refusals. */
export function describeCoverage({ coverage, runs }: CheckReport): string[] {
  const { depth, finished, cut, neverEmitted } = coverage;
  const neverPlayed = Object.keys(coverage.commands).filter((type) => coverage.commands[type] === 0);
  const columns = Object.entries({
    Commands: coverage.commands,
    Events: coverage.events,
    Refusals: coverage.refusals,
  }).map(([title, counts]) => [
    [tone.heading(title), ""],
    ...Object.entries(counts).flatMap(([name, count]) => (count > 0 ? [[tone.plain(name), number(count)]] : [])),
  ]);
  const height = Math.max(...columns.map((column) => column.length));
  const rows = Array.from({ length: height }, (_, row) =>
    columns.flatMap((column) => [...(column[row] ?? ["", ""]), ""]),
  );
  const cutShort =
    cut > 0 ? `, and ${number(cut)} ${cut === 1 ? "was" : "were"} cut at the cap of ${counted(depth.max, "step")}` : "";
  return [
    `${number(finished)} of ${counted(runs, "run")} finished${cutShort}.`,
    `Steps in a run: least ${number(depth.min)}, median ${number(depth.median)}, most ${number(depth.max)}.`,
    "",
    ...table(rows, "lrllrllr"),
    "",
    ...(neverPlayed.length > 0 ? [tone.plain(`Commands never played: ${neverPlayed.join(", ")}.`)] : []),
    tone.plain(
      neverEmitted.length > 0
        ? `Events that never occurred: ${neverEmitted.join(", ")}.`
        : "Every type of event occurred.",
    ),
    ...describeUnreached(coverage.unreached),
  ];
}

/** A row for each file, with runs of lines as ranges. */
function describeUnreached(unreached: Coverage["unreached"]): string[] {
  if (!unreached) return [];
  if (unreached.length === 0) return ["Every line of the game was reached."];
  const rangesByFile = new Map<string, { first: number; last: number }[]>();
  for (const { file, line } of unreached) {
    const ranges = rangesByFile.get(file) ?? [];
    const open = ranges.at(-1);
    if (open?.last === line - 1) open.last = line;
    else rangesByFile.set(file, [...ranges, { first: line, last: line }]);
  }
  const rows = [...rangesByFile].map(([file, ranges]) => {
    const spans = ranges.map(({ first, last }) => (first === last ? first : `${first}-${last}`));
    return tone.plain(`  ${file}:${spans.join(", ")}`);
  });
  return ["", tone.heading(`Not tested: ${counted(unreached.length, "line")} with code that no run reached`), ...rows];
}
