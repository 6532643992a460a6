import { stringify } from "csv-stringify/sync";
import stringWidth from "string-width";

/** Rows as aligned columns. Cells must have gone through a `tone`. `align` has an "l" or an "r" for each column. */
export function table(rows: readonly (readonly string[])[], align = ""): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, stringWidth(cell));
  }
  const pad = (cell: string, column: number): string => {
    const gap = " ".repeat(widths[column] - stringWidth(cell));
    return align[column] === "r" ? gap + cell : cell + gap;
  };
  return rows.map((row) => row.map(pad).join("  ").trimEnd());
}

/** Rows as CSV. Text that a spreadsheet would take for a formula gets a quote mark before it. */
export function csvOf(rows: unknown[][]): string {
  return stringify(rows, {
    escape_formulas: true,
    // A negative number is no formula.
    cast: { number: (value) => ({ value: String(value), escape_formulas: false }) },
  });
}
