import type { Color, Mark } from "@turnlog/engine";
import { Chalk, type ChalkInstance } from "chalk";
import type { Look, Row } from "./row.ts";

/** What a terminal can show: no colour, the sixteen basic ones, or enough for shaded backgrounds too. */
export type Palette = "none" | "basic" | "rich";

const ORANGE = 208;
const SHADES: Record<Mark["kind"], number> = { actor: 239, target: 52, reach: 23, danger: 88 };
const RICH_DEPTH = 8;

// Bold, dim and inverse are not colours, so they are used even under NO_COLOR.
const chalk = new Chalk({ level: 2 });

export function paletteOf(output: NodeJS.WriteStream): Palette {
  // A real terminal has its colours whether or not CI is set.
  const { CI: _, ...env } = process.env;
  const depth = env.NO_COLOR ? 1 : output.getColorDepth(env);
  if (depth === 1) return "none";
  return depth >= RICH_DEPTH ? "rich" : "basic";
}

/** A row as text with a terminal's escape codes. Ink parses those again for every frame, so they are kept few. */
export function paint(row: Row, palette: Palette): string {
  const strokes: { text: string; style: ChalkInstance }[] = [];
  for (const { text, look } of row) {
    const isBlank = !look.inverse && !look.shade && text.trim() === "";
    const style = isBlank ? chalk : brush(look, palette);
    const last = strokes.at(-1);
    if (last?.style === style) last.text += text;
    else if (text !== "") strokes.push({ text, style });
  }
  return strokes
    .map(({ text, style }) => style(text))
    .join("")
    .trimEnd();
}

function brush({ color, bold, dim, inverse, shade }: Look, palette: Palette): ChalkInstance {
  let style: ChalkInstance = chalk;
  // The shades are dark, so the text on them must be light on a light terminal too.
  if (shade && palette === "rich") style = style.bgAnsi256(SHADES[shade]).whiteBright;
  if (color && palette !== "none") style = coloured(style, color, palette);
  if (dim) style = style.dim;
  else if (bold) style = style.bold;
  return inverse ? style.inverse : style;
}

function coloured(style: ChalkInstance, color: Color, palette: Palette): ChalkInstance {
  switch (color) {
    case "orange":
      return palette === "rich" ? style.ansi256(ORANGE) : style.yellow;
    case "red":
    case "blue":
    case "magenta":
      return style[`${color}Bright`];
    case "yellow":
    case "green":
    case "cyan":
    case "gray":
      return style[color];
    default:
      // White is the terminal's own text colour, which is readable on any background.
      return style;
  }
}
