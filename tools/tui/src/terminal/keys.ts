import type { Key as InkKey } from "ink";

/** A character, or a name such as `left`, `enter`, `space`, `escape` or `ctrl+c`. */
export type Key = string;

const NAMED: readonly (readonly [keyof InkKey, Key])[] = [
  ["leftArrow", "left"],
  ["rightArrow", "right"],
  ["upArrow", "up"],
  ["downArrow", "down"],
  ["pageUp", "pageup"],
  ["pageDown", "pagedown"],
  ["home", "home"],
  ["end", "end"],
  ["return", "enter"],
  ["escape", "escape"],
  ["tab", "tab"],
  ["backspace", "backspace"],
  // Ink reports the Backspace of most terminals as Delete.
  ["delete", "backspace"],
];

const CHARACTERS: Readonly<Record<string, Key>> = {
  " ": "space",
  "\r": "enter",
  "\n": "enter",
  "\t": "tab",
  "\b": "backspace",
  "\u007f": "backspace",
  "\u0003": "ctrl+c",
  "\u0015": "ctrl+u",
};

/** The keys in one report from Ink, which holds several when they are typed fast or pasted. */
export function keysOf(input: string, key: InkKey): Key[] {
  const named = NAMED.find(([flag]) => key[flag]);
  if (named) return [named[1]];
  if (key.ctrl) return [`ctrl+${input}`];
  const keys = Array.from(input, (character) => CHARACTERS[character] ?? character);
  // Esc and a key straight after it look like Alt with that key.
  return key.meta ? ["escape", ...keys] : keys;
}

/** The text that a key types, if it types any. */
export function typedBy(key: Key): string | undefined {
  if (key === "space") return " ";
  return /^\P{Cc}$/u.test(key) ? key : undefined;
}

const LONGEST_TEXT = 10_000;

/** The text of a field after a key. */
export function edited(text: string, key: Key): string {
  if (key === "backspace") return Array.from(text).slice(0, -1).join("");
  if (key === "ctrl+u") return "";
  return text.length < LONGEST_TEXT ? text + (typedBy(key) ?? "") : text;
}
