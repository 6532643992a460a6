import type { DistributionReport, Estimate } from "@turnlog/arena";
import type { Interval } from "@turnlog/bots";
import { tone } from "../output.ts";
import { number } from "./numbers.ts";
import { table } from "./table.ts";

const BAR_WIDTH = 40;
const EIGHTHS = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
const AXIS_WIDTH = 21;

/** A bar for each bin, with its range and its count. */
export function histogramLines({ histogram, whole }: DistributionReport): string[] {
  const tallest = Math.max(...histogram.map(({ count }) => count));
  const edge = (value: number): string => value.toLocaleString("en-US", { maximumSignificantDigits: 15 });
  const rows = histogram.map(({ from, to, count }) => {
    const last = whole ? to - 1 : to;
    const eighths = Math.ceil((8 * BAR_WIDTH * count) / tallest);
    const bar = "█".repeat(Math.floor(eighths / 8)) + EIGHTHS[eighths % 8];
    return [
      "",
      last === from ? edge(from) : `${edge(from)} to ${edge(last)}`,
      tone.quiet(number(count)),
      tone.command(bar),
    ];
  });
  return table(rows, "lrrl");
}

/** The least range that holds some estimates, so that they can be drawn on one axis. */
export function rangeOf(estimates: readonly Estimate[]): Interval {
  const ends = estimates.flatMap(({ mean, interval }) => interval ?? mean ?? []);
  return [Math.min(...ends), Math.max(...ends)];
}

/** An estimate on an axis, as in `····├──●──┤····`. A `mark`, such as an even chance, shows where nothing covers it. */
export function intervalChart({ mean, interval }: Estimate, [from, to]: Interval, mark?: number): string {
  if (mean === null) return "";
  const cellOf = (value: number): number =>
    Math.round((to > from ? (value - from) / (to - from) : 0.5) * (AXIS_WIDTH - 1));
  const [centre, [low, high]] = [cellOf(mean), (interval ?? [mean, mean]).map(cellOf)];
  const cells = Array.from({ length: AXIS_WIDTH }, (_, cell) => {
    if (cell === centre) return "●";
    if (cell < low || cell > high) return mark !== undefined && cell === cellOf(mark) ? "┊" : "·";
    return cell === low ? "├" : cell === high ? "┤" : "─";
  }).join("");
  return tone.quiet(cells.slice(0, low)) + tone.command(cells.slice(low, high + 1)) + tone.quiet(cells.slice(high + 1));
}
