import { typedBy } from "../terminal/keys.ts";
import type { Key } from "../terminal/screen.ts";
import { type Block, overlay } from "../text/block.ts";
import { BOLD, gap, type Row, run, split, widthOf } from "../text/row.ts";
import { type Binding, helpOf, hint } from "./bindings.ts";

/** Something that takes all keys until it is done. */
export interface Dialog {
  /** Says whether the dialog stays open. */
  press(key: Key): boolean;
  /** Draws over a whole frame. */
  cover(frame: Block, width: number): Block;
}

const LONGEST_TEXT = 10_000;
const BOX_BORDERS = 2;

/** The text of a field after a key. */
export function edited(text: string, key: Key): string {
  if (key === "backspace") return Array.from(text).slice(0, -1).join("");
  if (key === "ctrl+u") return "";
  return text.length < LONGEST_TEXT ? text + (typedBy(key) ?? "") : text;
}

/** A field with its caret. Of a text that is too long, the end is shown. */
export function drawField(label: string, text: string, width: number): Row {
  const [start, typed] = [run(label, BOLD), [run(text)]];
  const excess = start.width + widthOf(typed) + 1 - width;
  return [start, ...(excess > 0 ? split(typed, excess + 1)[1] : typed), gap(1, { inverse: true })];
}

/** Asks for a line of text, in the last row of the frame. */
export function ask(label: string, answer: (text: string) => void): Dialog {
  let text = "";
  return {
    press(key) {
      if (key === "enter") answer(text.trim());
      text = edited(text, key);
      return key !== "enter" && key !== "escape";
    },
    cover: (frame, width) => [...frame.slice(0, -1), drawField(label, text, width)],
  };
}

/** Lists what the keys do, until any is pressed. */
export function help(bindings: readonly Binding[]): Dialog {
  return {
    press: () => false,
    cover(frame, width) {
      const body = frame.slice(1, -1);
      const keys = helpOf(bindings, { width, height: body.length - BOX_BORDERS });
      return [frame[0], ...overlay(body, "Help: the keys", keys), hint(["any key"], "closes the help")];
    },
  };
}
