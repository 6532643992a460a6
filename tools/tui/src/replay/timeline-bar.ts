import { countUpTo } from "@turnlog/presenter";
import { DIM, type Row, type Run, run } from "../text/row.ts";

/** Steps to point out on the timeline, in ascending order. */
export interface Flags {
  readonly steps: readonly number[];
  readonly sign: Run;
}

/** The last step of those that a column stands for. Each column has a step, and each step a column. */
export function stepAtColumn(column: number, length: number, width: number): number {
  return Math.ceil(((column + 1) * (length + 1)) / width) - 1;
}

export function columnOfStep(step: number, length: number, width: number): number {
  return step === length && step > 0 ? width - 1 : Math.floor((step * width) / (length + 1));
}

/** The match from end to end. Of several flags in one column, the first is shown. */
export function drawTimeline(step: number, length: number, flags: readonly Flags[], width: number): Row {
  const head = columnOfStep(step, length, width);
  return Array.from({ length: width }, (_, column) => {
    const [after, through] = [stepAtColumn(column - 1, length, width), stepAtColumn(column, length, width)];
    const flag = flags.find(({ steps }) => countUpTo(steps, through) > countUpTo(steps, after));
    if (column === head) return run("●", flag?.sign.look ?? { color: "cyan", bold: true });
    return flag?.sign ?? (column < head ? run("━", { color: "cyan" }) : run("─", DIM));
  });
}
