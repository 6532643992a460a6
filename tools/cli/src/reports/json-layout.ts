import { isContainer } from "@turnlog/base";

const WIDTH = 80;
const INDENT = "  ";

/** JSON for people: what fits on a line stays on one, so that a hand of cards or a row of a board reads across. */
export function layOutJson(value: unknown): string[] {
  return linesOf(JSON.parse(JSON.stringify(value)), "", "");
}

function linesOf(value: unknown, indent: string, label: string): string[] {
  const flat = indent + label + onOneLine(value);
  if (!isContainer(value) || Object.keys(value).length === 0 || (indent !== "" && flat.length < WIDTH)) return [flat];
  const inner = indent + INDENT;
  if (!Array.isArray(value)) {
    const fields = Object.entries(value).map(([key, field]) => linesOf(field, inner, `${JSON.stringify(key)}: `));
    return [`${indent}${label}{`, ...withCommas(fields), `${indent}}`];
  }
  const items = value.some(isContainer) ? value.map((item) => linesOf(item, inner, "")) : filledRows(value, inner);
  return [`${indent}${label}[`, ...withCommas(items), `${indent}]`];
}

function onOneLine(value: unknown): string {
  if (!isContainer(value)) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(onOneLine).join(", ")}]`;
  const fields = Object.entries(value).map(([key, field]) => `${JSON.stringify(key)}: ${onOneLine(field)}`);
  return `{${fields.join(", ")}}`;
}

function filledRows(items: readonly unknown[], indent: string): string[][] {
  const rows: string[] = [];
  for (const text of items.map(onOneLine)) {
    const longer = `${rows.at(-1)}, ${text}`;
    if (rows.length > 0 && longer.length < WIDTH) rows[rows.length - 1] = longer;
    else rows.push(indent + text);
  }
  return rows.map((row) => [row]);
}

function withCommas(parts: readonly (readonly string[])[]): string[] {
  return parts.flatMap((lines, index) => (index < parts.length - 1 ? lines.with(-1, `${lines.at(-1)},`) : lines));
}
