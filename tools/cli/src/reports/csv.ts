import { stringify } from "csv-stringify/sync";

/** Rows as CSV. Text that a spreadsheet would take for a formula gets a quote mark before it. */
export function csvOf(rows: unknown[][]): string {
  return stringify(rows, {
    escape_formulas: true,
    // A negative number is no formula.
    cast: { number: (value) => ({ value: String(value), escape_formulas: false }) },
  });
}
