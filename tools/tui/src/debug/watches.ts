import { formatPath, valueAt } from "@turnlog/base";
import { countUpTo, type Readings, type Viewpoint, type Watches } from "@turnlog/presenter";
import { columnOfStep, stepAtColumn } from "../replay/timeline-bar.ts";
import { type Block, heading } from "../text/block.ts";
import { DIM, fit, gap, type Row, run } from "../text/row.ts";
import { drawValue } from "./state-tree.ts";

const LEVELS = "▁▂▃▄▅▆▇█";
const LABEL_SHARE = 0.4;

/** Each pinned path, with its value and its course over the match. */
export function drawWatches({ all }: Watches, viewpoint: Viewpoint, width: number): Block {
  if (all.length === 0) return [];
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
  return [heading("Watch", width), ...rows];
}

/** A number as heights, and any other value as a tick wherever it changes. The present stands out. */
export function sparkline(
  { found, steps, reached }: Pick<Readings, "found" | "steps" | "reached">,
  step: number,
  length: number,
  width: number,
): Row {
  const lasts = Array.from({ length: width }, (_, column) => stepAtColumn(column, length, width));
  const counts = lasts.map((last) => (last > reached ? 0 : countUpTo(steps, last)));
  const values = counts.map((count) => found[count - 1]?.value);
  const numbers = values.filter((value) => typeof value === "number");
  const [least, most] = [Math.min(...numbers), Math.max(...numbers)];
  const present = columnOfStep(step, length, width);
  return values.map((value, column) => {
    const look =
      column === present ? ({ color: "yellow" } as const) : column < present ? ({ color: "cyan" } as const) : DIM;
    if (value === undefined) return gap(1);
    if (typeof value !== "number") return run(column > 0 && counts[column] > counts[column - 1] ? "│" : "·", look);
    return run(LEVELS[Math.round(((value - least) / (most - least || 1)) * (LEVELS.length - 1))], look);
  });
}
