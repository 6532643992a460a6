import { relative } from "node:path";
import type { UnreachedLine } from "../coverage.ts";

/** What has run of one file. */
export interface ReachedCode {
  readonly file: string;
  /** The text that ran. That of a TypeScript file is not the user's, but has its lines. */
  readonly source: string;
  /** A 1 for each of its characters that has run. */
  readonly mask: Uint8Array;
}

const COMMENTS = /\/\*[\s\S]*?\*\/|(?<![:"'`])\/\/.*/g;
/** A fallback for a value that is always there, or the rest of a condition that was already decided. */
const FALLBACK = /^\s*(\?\?|\?\.)/;
const OPERAND = /^\s*(\|\||&&)/;
/** Words that stand between statements. */
const SCAFFOLDING = /\b(else|finally|break)\b|\bcatch\b(\s*\(\w*\))?/g;

/** The lines of some files that have code which ran neither here nor `elsewhere`. */
export function unreachedLines(here: readonly ReachedCode[], elsewhere: readonly ReachedCode[]): UnreachedLine[] {
  return here
    .toSorted((left, right) => (left.file < right.file ? -1 : 1))
    .flatMap(({ file, source, mask }) => {
      const others = elsewhere.filter((other) => other.file === file);
      const alike = others.filter((other) => other.source === source);
      const merged = mask.map((ran, index) => Number(ran || alike.some((other) => other.mask[index])));
      // A file that was loaded in another way has another text, and only its lines can be matched.
      const unlike = others
        .filter((other) => other.source !== source)
        .map((other) => linesOf(other.source, other.mask));
      const lines = [...linesOf(source, merged)].filter((line) => unlike.every((unreached) => unreached.has(line)));
      return lines.map((line) => ({ file: relative(".", file), line }));
    });
}

function linesOf(source: string, mask: Uint8Array): Set<number> {
  const lines = new Set<number>();
  let [line, end] = [1, 0];
  for (let start = mask.indexOf(0); start >= 0; start = mask.indexOf(0, end)) {
    line += source.slice(end, start).split("\n").length - 1;
    const next = mask.indexOf(1, start);
    end = next < 0 ? mask.length : next;
    const code = source.slice(start, end).replace(COMMENTS, (comment) => comment.replace(/.+/g, ""));
    const pieces = code.split("\n");
    const isMinor = FALLBACK.test(code) || (OPERAND.test(code) && pieces.length === 1);
    for (const [offset, piece] of isMinor ? [] : pieces.entries()) {
      if (/[\p{L}\p{N}]/u.test(piece.replace(SCAFFOLDING, ""))) lines.add(line + offset);
    }
    line += pieces.length - 1;
  }
  return lines;
}
