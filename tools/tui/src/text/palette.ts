import type { Color, Mark } from "@turnlog/engine";
import type { TextProps } from "ink";
import { createContext } from "react";
import type { Look } from "./row.ts";

/** What a terminal can show: no colour, the sixteen basic ones, or enough for shaded backgrounds too. */
export type Palette = "none" | "basic" | "rich";

export const PaletteContext = createContext<Palette>("none");

const RICH_DEPTH = 8;
const SHADES: Record<Mark["kind"], number> = { actor: 239, target: 52, reach: 23, danger: 88 };
/** White is the terminal's own text colour, which is readable on any background. */
const COLORS: Partial<Record<Color, string>> = {
  red: "redBright",
  blue: "blueBright",
  magenta: "magentaBright",
  orange: "yellow",
  yellow: "yellow",
  green: "green",
  cyan: "cyan",
  gray: "gray",
};

export function paletteOf(output: NodeJS.WriteStream): Palette {
  // A real terminal has its colours whether or not CI is set.
  const { CI: _, ...env } = process.env;
  const depth = env.NO_COLOR ? 1 : output.getColorDepth(env);
  if (depth === 1) return "none";
  return depth >= RICH_DEPTH ? "rich" : "basic";
}

/** A look as the props of Ink's `Text`. */
export function textPropsOf({ color, bold, dim, inverse, shade }: Look, palette: Palette): TextProps {
  const isRich = palette === "rich";
  const named = color === "orange" && isRich ? "ansi256(208)" : color && palette !== "none" ? COLORS[color] : undefined;
  const backgroundColor = shade && isRich ? `ansi256(${SHADES[shade]})` : undefined;
  // The shades are dark, so the text on them must be light on a light terminal too.
  return {
    color: named ?? (backgroundColor && "whiteBright"),
    backgroundColor,
    dimColor: dim,
    bold: bold && !dim,
    inverse,
  };
}
