import type { Bar, Color, Line, Span } from "@turnlog/engine";
import { clamp } from "@turnlog/presenter";
import { DIM, type Row, run, type StyledText } from "../text/row.ts";

const BAR_WIDTH = 8;
const WIDEST_BAR = 200;
const HEALTHY = 0.5;
const HURT = 0.25;

export function drawLine(line: Line): Row {
  if (typeof line !== "object") return [run(String(line))];
  return line.flatMap((part) => {
    if (typeof part !== "object") return run(String(part));
    if ("text" in part && part.browserOnly) return [];
    return "text" in part ? drawSpan(part) : drawBar(part);
  });
}

export function drawSpan({ text, color, bold, dim }: Span): StyledText {
  return run(String(text), { color, bold, dim });
}

/** Only nothing looks empty, and only the whole looks full. */
function drawBar({ value, max, width: asked = BAR_WIDTH, color }: Bar): Row {
  const width = clamp(Math.round(asked), 1, WIDEST_BAR);
  const share = max > 0 ? clamp(value / max, 0, 1) : 0;
  const filled = clamp(Math.round(share * width), share > 0 ? 1 : 0, share < 1 ? width - 1 : width);
  return [run("■".repeat(filled), { color: color ?? colorOf(share) }), run("·".repeat(width - filled), DIM)];
}

function colorOf(share: number): Color {
  if (share > HEALTHY) return "green";
  return share > HURT ? "yellow" : "red";
}
