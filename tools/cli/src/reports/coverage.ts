import type { CheckReport } from "turnlog/check";
import { counted } from "#engine";
import { table, tone } from "../output.ts";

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
    ...Object.entries(counts).flatMap(([name, count]) => (count > 0 ? [[tone.plain(name), figure(count)]] : [])),
  ]);
  const height = Math.max(...columns.map((column) => column.length));
  const rows = Array.from({ length: height }, (_, row) =>
    columns.flatMap((column) => [...(column[row] ?? ["", ""]), ""]),
  );
  const cutShort =
    cut > 0 ? `, and ${figure(cut)} ${cut === 1 ? "was" : "were"} cut at the cap of ${counted(depth.max, "step")}` : "";
  return [
    `${figure(finished)} of ${counted(runs, "run")} finished${cutShort}.`,
    `Steps in a run: least ${figure(depth.min)}, median ${figure(depth.median)}, most ${figure(depth.max)}.`,
    "",
    ...table(rows, "lrllrllr"),
    "",
    ...(neverPlayed.length > 0 ? [tone.plain(`Commands never played: ${neverPlayed.join(", ")}.`)] : []),
    tone.plain(
      neverEmitted.length > 0
        ? `Events that never occurred: ${neverEmitted.join(", ")}.`
        : "Every type of event occurred.",
    ),
  ];
}

function figure(count: number): string {
  return count.toLocaleString("en-US");
}
