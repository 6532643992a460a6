import { isContainer } from "../json/path.ts";

// Names and values from a program, put for a player to read.

/** "endTurn", "end_turn" and "end-turn" are all "end turn". */
export function nameInWords(name: string): string {
  return name
    .replace(/(?<=\p{Ll})\p{Lu}(?=\p{Ll})/gu, (capital) => ` ${capital.toLowerCase()}`)
    .replace(/(?<=\p{L})[-_](?=\p{L})/gu, " ");
}

export function capitalised(text: string): string {
  return text.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase());
}

/** A name as a heading: "Discard pile". */
export function nameAsHeading(name: string): string {
  return capitalised(nameInWords(name));
}

/** A value with no braces or quotes. `null` is what a view hides. */
export function valueInWords(value: unknown): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (value === null || value === undefined) return "?";
  if (!isContainer(value)) return String(value);
  const inner = (part: unknown): string => (isContainer(part) ? `(${valueInWords(part)})` : valueInWords(part));
  const parts = Array.isArray(value) ? value.map(inner) : fieldsOf(value).map(([key, part]) => `${key} ${inner(part)}`);
  return parts.join(", ") || "nothing";
}

/** A command or an event: "play 2C", or with the fields' names where they are needed: "move: from 3; to 5". */
export function taggedInWords(
  { type, ...others }: { readonly type: string },
  word: (value: unknown, field: string) => string = valueInWords,
): string {
  const fields = Object.entries(others).filter(([, value]) => value !== undefined);
  const isPlain = fields.length === 1 && typeof fields[0][1] !== "boolean";
  const words = fields.map(([key, value]) => (isPlain ? word(value, key) : `${nameInWords(key)} ${word(value, key)}`));
  return nameInWords(type) + (words.length === 0 ? "" : `${isPlain ? "" : ":"} ${words.join("; ")}`);
}

/** Breaks a text at spaces into lines of about this length. A longer word stays whole. */
export function brokenIntoLines(text: string, length: number): string[] {
  return text.match(new RegExp(`\\S.{0,${length - 1}}(?=\\s|$)|\\S+`, "gu")) ?? [""];
}

function fieldsOf(value: object): [string, unknown][] {
  return Object.entries(value).flatMap(([key, part]) => (part === undefined ? [] : [[nameInWords(key), part]]));
}
