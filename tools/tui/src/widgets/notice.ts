import { type Row, run } from "../text/row.ts";

export function news(text: string): Row {
  return [run(text, { color: "yellow" })];
}

/** A refusal or an error. The cross says so where there is no colour. */
export function problem(text: string): Row {
  return [run(`× ${text.replace(/\s*\n\s*/g, " ")}`, { color: "red", bold: true })];
}
