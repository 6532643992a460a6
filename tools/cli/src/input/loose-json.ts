import { isUtf8 } from "node:buffer";
import { printParseErrorCode, visit } from "jsonc-parser";
import { InputError } from "turnlog";
import { MAX_DEPTH } from "#engine";
import { readText } from "#files";

/** A value that a person wrote, and the line where it begins. */
export interface Located {
  readonly value: unknown;
  readonly line: number;
  /** The items of a list or the fields of an object, each with its own line. */
  readonly parts?: ReadonlyMap<PropertyKey, Located>;
}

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
  const bytes = readText(file, maxBytes);
  if (!isUtf8(bytes)) throw new InputError(`${nameOf(file)} is neither UTF-8 nor UTF-16 text. Save it as UTF-8.`);
  return parseLooseJson(bytes.toString(), nameOf(file));
}

/** What to call a file in a message. */
export function nameOf(file: string): string {
  return file === "-" ? "standard input" : file;
}

/** Any number of JSON values, one after another, with comments and trailing commas. A doubled field is an error. */
export function parseLooseJson(text: string, name: string): readonly Located[] {
  type Open = { readonly line: number; readonly parts: Located[]; readonly keys?: Set<string> };
  const open: Open[] = [];
  let values: readonly Located[] = [];
  const fail = (line: number, reason: string): never => {
    throw new InputError(`${name}, line ${line + 1}: ${reason}.`);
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
    else open[open.length - 1].parts.push({ value, line: line + 1, parts: new Map<PropertyKey, Located>(named) });
  };
  // The values are read as the items of one list, between which commas are optional.
  const source = `[${text.replace(/^[ \t]*#.*$/gm, "").trimEnd()}\n]`;
  const lastLine = source.split(/\r\n?|\n/).length - 2;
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
        open[open.length - 1].parts.push({ value, line: line + 1 });
      },
      onError(code, offset, length, line) {
        const fault = printParseErrorCode(code);
        if (fault === "InvalidSymbol") fail(line, whyNoValue(source.slice(offset, offset + Math.min(length, 40))));
        if (fault === "CommaExpected" && open.length === 1) return;
        const since =
          open.length > 1 && open[1].line < line ? ` (in the value that begins on line ${open[1].line + 1})` : "";
        fail(
          Math.min(line, lastLine),
          `not JSON: ${FAULTS[fault] ?? "there is a character that does not belong"}${since}`,
        );
      },
    },
    { allowTrailingComma: true },
  );
  return values;
}

function whyNoValue(word: string): string {
  return `not JSON: ${word}. Text and field names go in straight double quotes ("); true, false and null in lower case`;
}
