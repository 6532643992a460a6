import type { Notices } from "@turnlog/presenter";
import { typedBy } from "../terminal/keys.ts";
import type { Key } from "../terminal/screen.ts";
import { type Block, overlay } from "../text/block.ts";
import { BOLD, gap, type Row, run, split, widthOf } from "../text/row.ts";
import { type Binding, helpOf, hint } from "./bindings.ts";
import { Menu } from "./menu.ts";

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

/** Offers a few things to do. */
export function choose(title: string, choices: readonly { readonly label: string; act(): void }[]): Dialog {
  const menu = new Menu();
  return {
    press(key) {
      if (key === "enter") choices[menu.index].act();
      menu.move(key, choices.length);
      return key !== "enter" && key !== "escape";
    },
    cover(frame) {
      const width = Math.max(...choices.map(({ label }) => run(`›  ${label}`).width));
      const body = frame.slice(0, -1);
      const list = menu.draw(choices, { width, height: body.length - BOX_BORDERS });
      const keys = [hint(["up", "down"], "choose  "), hint(["enter"], "go on  "), hint(["escape"], "cancel")];
      return [...overlay(body, title, list), keys.flat()];
    },
  };
}

/** The dialog that is open and the notice that is shown, if any. A notice lasts until the next key. */
export class Foreground implements Notices {
  dialog: Dialog | undefined;
  notice: Row | undefined;

  get isAsking(): boolean {
    return this.dialog !== undefined;
  }

  /** Says whether a dialog took the key. */
  press(key: Key): boolean {
    const { dialog } = this;
    this.notice = undefined;
    // A dialog may open the next one as it closes.
    if (dialog && !dialog.press(key) && this.dialog === dialog) this.dialog = undefined;
    return dialog !== undefined;
  }

  open(dialog: Dialog): void {
    this.dialog = dialog;
  }

  /** Says something in the status line. */
  tell(text: string): void {
    this.notice = [run(text, { color: "yellow" })];
  }

  /** Shows a refusal or an error. The cross says so where there is no colour. */
  complain(text: string): void {
    this.notice = [run(`× ${text.replace(/\s*\n\s*/g, " ")}`, { color: "red", bold: true })];
  }

  cover(frame: Block, width: number): Block {
    return this.dialog?.cover(frame, width) ?? frame;
  }
}
