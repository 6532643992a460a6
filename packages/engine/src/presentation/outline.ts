import { brokenIntoLines, isContainer, nameInWords, sameJson, valueAt, valueInWords } from "@turnlog/base";
import type { Line } from "./scene.ts";

/** A terminal cuts off a line that is too long for its panel, so the outline breaks its own. */
const LINE_LENGTH = 36;
const INDENT = "  ";

/**
 * A value whole, as a panel's lines: a line for each plain part, and for each list or object of plain parts.
 * What differs from `before` is picked out.
 */
export function outlineOf(value: object, before: unknown = value): Line[] {
  return linesOf(value, before, "");
}

function linesOf(value: object, before: unknown, indent: string): Line[] {
  return Object.entries(value).flatMap(([key, part]): Line[] => {
    if (part === undefined) return [];
    const label = { text: `${indent}${nameInWords(key)}:`, dim: true };
    const old = valueAt(before, [Array.isArray(value) ? Number(key) : key]);
    if (isContainer(part) && Object.values(part).some(isContainer)) {
      return [[label], ...linesOf(part, old ?? null, indent + INDENT)];
    }
    const isChanged = !sameJson(old, part);
    const was = isChanged && old !== undefined && !isContainer(old) ? `${valueInWords(old)} → ` : "";
    const style = isChanged ? ({ color: "yellow", bold: true } as const) : {};
    return brokenIntoLines(was + valueInWords(part), LINE_LENGTH).map((text, index) =>
      index === 0 ? [label, " ", { text, ...style }] : [indent + INDENT, { text, ...style }],
    );
  });
}
