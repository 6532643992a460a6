import type { Bar, Color, Line, Style } from "turnlog";
import { html } from "./dom.ts";

const DEFAULT_BAR_WIDTH = 8;
const HEALTHY = 0.5;
const HURT = 0.25;

export function drawLine(line: Line, classes = "line"): HTMLElement {
  const parts = partsOfLine(line).map((part) => {
    if (typeof part === "string") return part;
    return "text" in part ? html("span", classesOf(part), [part.text]) : drawBar(part);
  });
  return html("div", classes, parts);
}

/** In characters. */
export function widthOf(line: Line): number {
  return partsOfLine(line).reduce((width, part) => {
    if (typeof part === "string") return width + part.length;
    return width + ("text" in part ? part.text.length : (part.width ?? DEFAULT_BAR_WIDTH));
  }, 0);
}

export function classesOf({ color, bold, dim }: Style): string {
  return [color, bold && "bold", dim && "dim"].filter(Boolean).join(" ");
}

function partsOfLine(line: Line): Exclude<Line, string> {
  return typeof line === "string" ? [line] : line;
}

function drawBar({ value, max, width = DEFAULT_BAR_WIDTH, color }: Bar): HTMLElement {
  const share = max > 0 ? Math.min(1, Math.max(0, value / max)) : 0;
  const filling = html("span", "");
  filling.style.width = `${share * 100}%`;
  const bar = html("span", `bar ${color ?? colorOfShare(share)}`, [filling]);
  bar.style.width = `${width}ch`;
  bar.role = "img";
  bar.title = `${value} of ${max}`;
  return bar;
}

function colorOfShare(share: number): Color {
  if (share > HEALTHY) return "green";
  return share > HURT ? "yellow" : "red";
}
