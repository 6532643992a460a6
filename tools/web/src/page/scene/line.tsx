import { isContainer } from "@turnlog/base";
import type { Bar, Color, Line, Span, Style } from "@turnlog/engine";
import { clamp } from "@turnlog/presenter";
import type { ReactNode } from "react";
import { InlinePicture } from "./picture.tsx";

const DEFAULT_BAR_WIDTH = 8;
const HEALTHY = 0.5;
const HURT = 0.25;

export function LineParts({ line }: { line: Line }): ReactNode {
  return partsOf(line).map((part, index) => {
    if (typeof part === "string") return part;
    return "text" in part ? <SpanView key={index} span={part} /> : <BarView key={index} bar={part} />;
  });
}

/** In characters. */
export function widthOf(line: Line): number {
  return partsOf(line).reduce((width, part) => {
    if (typeof part === "string") return width + part.length;
    return width + ("text" in part ? part.text.length : (part.width ?? DEFAULT_BAR_WIDTH));
  }, 0);
}

export function styleOf({ color, bold, dim }: Style): { className: string; "data-color": Color | undefined } {
  return { className: [bold && "bold", dim && "dim"].filter(Boolean).join(" "), "data-color": color };
}

/** How full a bar is, from 0 to 1, and in what colour. */
export function fillingOf({ value, max, color }: Bar): { share: number; color: Color } {
  const share = max > 0 ? clamp(value / max, 0, 1) : 0;
  return { share, color: color ?? (share > HEALTHY ? "green" : share > HURT ? "yellow" : "red") };
}

export function SpanView({ span }: { span: Span }): ReactNode {
  const { text, picture } = span;
  if (!picture) return <span {...styleOf(span)}>{text}</span>;
  // A picture takes the room of its text, so that the columns of a roster stay in line.
  return (
    <span {...styleOf(span)}>
      <span className="in-place" style={{ minWidth: `${text.length}ch` }}>
        <InlinePicture picture={picture}>{text}</InlinePicture>
      </span>
    </span>
  );
}

function BarView({ bar }: { bar: Bar }): ReactNode {
  const { share, color } = fillingOf(bar);
  const style = { width: `${bar.width ?? DEFAULT_BAR_WIDTH}ch` };
  return (
    <span className="bar" data-color={color} style={style} role="img" aria-label={`${bar.value} of ${bar.max}`}>
      <span style={{ width: `${share * 100}%` }} />
    </span>
  );
}

function partsOf(line: Line): Exclude<Line, string> {
  return typeof line === "string" ? [line] : line.filter((part) => !(isContainer(part) && part.terminalOnly));
}
