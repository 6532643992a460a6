import { isUtf8 } from "node:buffer";
import { InputError, MAX_DEPTH } from "@turnlog/base";
import { readText } from "@turnlog/base/node";
import { printParseErrorCode, visit } from "jsonc-parser";

/** A value that a person wrote, and the line where it begins. */
export interface Located {
  readonly value: unknown;
  readonly line: number;
  /** The items of a list or the fields of an object, each with its own line. */
  readonly parts?: ReadonlyMap<PropertyKey, Located>;
}

const [TAB, SPACE] = Buffer.from("\t ");
const LINE_ENDS = Buffer.from("\r\n");

const FAULTS: Readonly<Record<string, string>> = {
  CloseBraceExpected: "a } is missing",
  CloseBracketExpected: "a ] is missing",
  ColonExpected: "a colon is missing",
  CommaExpected: "a comma or a closing bracket is missing",
  EndOfFileExpected: "there is a ] too many",
  InvalidEscapeCharacter: "a backslash in text must be doubled",
  InvalidNumberFormat: "that is not a number",
  PropertyNameExpected: "a field's name is missing",
  UnexpectedEndOfComment: "a comment is not closed",
  UnexpectedEndOfNumber: "a number is cut short",
  UnexpectedEndOfString: "a quote is not closed",
  ValueExpected: "a value is missing",
};

/** The JSON values in a file that a person saved. `-` is standard input. */
export function readLooseJson(file: string, maxBytes: number): readonly Located[] {
  return parseValues(readUtf8(file, maxBytes), nameOf(file));
}

/** Gives `take` each value in a file, or each item if the file is one list, and keeps none of them. */
export function forEachLooseEntry(file: string, maxBytes: number, take: (entry: Located) => void): void {
  // A fault in the JSON comes first, since it may be why an earlier entry looks wrong.
  let failure: unknown;
  parseValues(readUtf8(file, maxBytes), nameOf(file), (entry) => {
    try {
      if (!failure) take(entry);
    } catch (error) {
      failure = error;
    }
  });
  if (failure) throw failure;
}

/** What to call a file in a message. */
export function nameOf(file: string): string {
  return file === "-" ? "standard input" : file;
}

/** Any number of JSON values, one after another, with comments and trailing commas. A doubled field is an error. */
export function parseLooseJson(text: string, name: string): readonly Located[] {
  return parseValues(Buffer.from(text), name);
}

function readUtf8(file: string, maxBytes: number): Buffer {
  const bytes = readText(file, maxBytes);
  if (!isUtf8(bytes)) throw new InputError(`${nameOf(file)} is neither UTF-8 nor UTF-16 text. Save it as UTF-8.`);
  return bytes;
}

function parseValues(bytes: Buffer, name: string, take?: (entry: Located) => void): readonly Located[] {
  type Open = { readonly line: number; readonly parts: Located[]; readonly keys?: Set<string> };
  const open: Open[] = [];
  let values: readonly Located[] = [];
  const fail = (line: number, reason: string): never => {
    throw new InputError(`${name}, line ${line + 1}: ${reason}.`);
  };
  let isFirst = true;
  /** The list that the file began with, whose items `take` has had. */
  let emptiedList: Located | undefined;
  const add = (located: Located): void => {
    const isItemOfFirst = isFirst && open.length === 2 && !open[1].keys;
    if (!take || (open.length > 1 && !isItemOfFirst)) open[open.length - 1].parts.push(located);
    else if (open.length === 1 && isFirst && Array.isArray(located.value)) emptiedList = located;
    // If more follows the list, the list is an entry after all.
    else take(emptiedList ?? located);
    isFirst &&= open.length > 1;
  };
  const begin = (line: number, keys?: Set<string>): void => {
    if (open.length > MAX_DEPTH) fail(line, `it nests deeper than the limit of ${MAX_DEPTH} levels`);
    open.push({ line, parts: [], keys });
  };
  const end = (): void => {
    const [{ line, parts, keys }] = open.splice(-1);
    const named = keys ? [...keys].map((key, index) => [key, parts[index]] as const) : [...parts.entries()];
    const value = keys
      ? Object.fromEntries(named.map(([key, part]) => [key, part.value]))
      : parts.map((part) => part.value);
    if (open.length === 0) values = parts;
    else add({ value, line: line + 1, parts: new Map<PropertyKey, Located>(named) });
  };
  const source = asOneList(bytes);
  visit(
    source,
    {
      onObjectBegin: (_offset, _length, line) => begin(line, new Set()),
      onArrayBegin: (_offset, _length, line) => begin(line),
      onObjectEnd: end,
      onArrayEnd: end,
      onObjectProperty(key, _offset, _length, line) {
        const { keys } = open[open.length - 1];
        if (keys?.has(key)) fail(line, `the field "${key}" is given twice`);
        keys?.add(key);
      },
      onLiteralValue(value, _offset, _length, line) {
        if (typeof value === "number" && !Number.isFinite(value)) fail(line, "a number is too large");
        add({ value, line: line + 1 });
      },
      onError(code, offset, length, line) {
        const fault = printParseErrorCode(code);
        if (fault === "InvalidSymbol") fail(line, whyNoValue(source.slice(offset, offset + Math.min(length, 40))));
        if (fault === "CommaExpected" && open.length === 1) return;
        const since =
          open.length > 1 && open[1].line < line ? ` (in the value that begins on line ${open[1].line + 1})` : "";
        fail(
          offset >= source.length - 1 ? line - 1 : line,
          `not JSON: ${FAULTS[fault] ?? "there is a character that does not belong"}${since}`,
        );
      },
    },
    { allowTrailingComma: true },
  );
  return values;
}

/**
 * The values as the items of one list, between which commas are optional, without the lines that begin with "#".
 * The work is done on bytes, so that the heap holds only one copy of a large text.
 */
function asOneList(bytes: Buffer): string {
  for (let at = bytes.indexOf("#"); at >= 0; at = bytes.indexOf("#", at + 1)) {
    let before = at - 1;
    while (bytes[before] === SPACE || bytes[before] === TAB) before--;
    if (before >= 0 && !LINE_ENDS.includes(bytes[before])) continue;
    while (at < bytes.length && !LINE_ENDS.includes(bytes[at])) bytes[at++] = SPACE;
  }
  let end = bytes.length;
  for (let blank = blankBefore(bytes, end); blank; blank = blankBefore(bytes, end)) end -= Buffer.byteLength(blank);
  return Buffer.concat([Buffer.from("["), bytes.subarray(0, end), Buffer.from("\n]")]).toString();
}

function blankBefore(bytes: Buffer, end: number): string | undefined {
  return /\s+$/.exec(bytes.toString("utf8", Math.max(0, end - 64), end))?.[0];
}

function whyNoValue(word: string): string {
  return `not JSON: ${word}. Text and field names go in straight double quotes ("); true, false and null in lower case`;
}
