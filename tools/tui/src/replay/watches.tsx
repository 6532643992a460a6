import { formatPath, valueAt } from "@turnlog/base";
import { countUpTo, type Readings, type ReplayController } from "@turnlog/presenter";
import type { ReactNode } from "react";
import { DIM, fit, gap, type Row, run } from "../text/row.ts";
import { useRoom } from "../widgets/pane.tsx";
import { drawValue } from "../widgets/state-tree.tsx";
import { Heading, TextRows } from "../widgets/text.tsx";
import { columnOfStep, stepAtColumn } from "./timeline-bar.tsx";

const LEVELS = "▁▂▃▄▅▆▇█";
const LABEL_SHARE = 0.4;

/** Each pinned path, with its value and its course over the match. */
export function WatchesPane({
  watches: { all },
  viewpoint,
}: Pick<ReplayController, "watches" | "viewpoint">): ReactNode {
  const { width } = useRoom();
  if (all.length === 0) return null;
  const { before, after } = viewpoint.states();
  const labelWidth = Math.floor(width * LABEL_SHARE);
  const rows = all.map(({ path, scan }): Row => {
    const value = drawValue({ before: valueAt(before, path), after: valueAt(after, path) });
    return [
      ...fit([run(formatPath(path), { color: "cyan" }), gap(1), ...value], labelWidth - 1),
      gap(1),
      ...sparkline(scan.current, viewpoint.step, viewpoint.length, width - labelWidth),
    ];
  });
  return (
    <>
      <Heading title="Watch" />
      <TextRows rows={rows} />
    </>
  );
}

/** A number as heights, and any other value as a tick wherever it changes. The present stands out. */
export function sparkline(
  { found, steps, reached }: Pick<Readings, "found" | "steps" | "reached">,
  step: number,
  length: number,
  width: number,
  range?: readonly [least: number, most: number],
): Row {
  const lasts = Array.from({ length: width }, (_, column) => stepAtColumn(column, length, width));
  const counts = lasts.map((last) => (last > reached ? 0 : countUpTo(steps, last)));
  const values = counts.map((count) => found[count - 1]?.value);
  const numbers = values.filter((value) => typeof value === "number");
  const [least, most] = range ?? [Math.min(...numbers), Math.max(...numbers)];
  const present = columnOfStep(step, length, width);
  return values.map((value, column) => {
    const look =
      column === present ? ({ color: "yellow" } as const) : column < present ? ({ color: "cyan" } as const) : DIM;
    if (value === undefined) return gap(1);
    if (typeof value !== "number") return run(column > 0 && counts[column] > counts[column - 1] ? "│" : "·", look);
    return run(LEVELS[Math.round(((value - least) / (most - least || 1)) * (LEVELS.length - 1))], look);
  });
}
