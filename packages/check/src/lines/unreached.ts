import { readFileSync } from "node:fs";
import { relative } from "node:path";
import type { UnreachedLine } from "../coverage.ts";

/** What has run of one file. */
export interface ReachedCode {
  readonly file: string;
  /** V8's name for this copy of it. */
  readonly scriptId: string;
  /** Whether Node ran the file itself, and not a translation of it. */
  readonly isAsOnDisk: boolean;
  /** A 1 for each of its characters that has run. */
  readonly mask: Uint8Array;
}

const COMMENTS = /\/\*[\s\S]*?\*\/|(?<![:"'`])\/\/.*/g;
/** A fallback for a value that is always there, or the rest of a condition that was already decided. */
const FALLBACK = /^\s*(\?\?|\?\.)/;
const OPERAND = /^\s*(\|\||&&)/;
/** Words that stand between statements. */
const SCAFFOLDING = /\b(else|finally|break)\b|\bcatch\b(\s*\(\w*\))?/g;

/** The lines of some files, whose texts are `sources`, with code that ran neither here nor in another thread. */
export function unreachedLines(
  here: readonly ReachedCode[],
  sources: readonly string[],
  elsewhere: readonly ReachedCode[],
): UnreachedLine[] {
  const unreached = here.flatMap(({ file, mask, isAsOnDisk }, index) => {
    const others = elsewhere.filter((other) => other.file === file);
    const alike = others.filter((other) => other.isAsOnDisk === isAsOnDisk);
    const merged = mask.map((ran, at) => Number(ran || alike.some((other) => other.mask[at])));
    // Another thread may have run a JavaScript file just as it is on disk, and then only its lines can be matched.
    const unlike = others
      .filter((other) => !alike.includes(other))
      .map((other) => linesOf(readFileSync(file, "utf8"), other.mask));
    const lines = [...linesOf(sources[index], merged)].filter((line) => unlike.every((other) => other.has(line)));
    return lines.map((line) => ({ file: relative(".", file), line }));
  });
  return unreached.sort((left, right) => (left.file === right.file ? 0 : left.file < right.file ? -1 : 1));
}

function linesOf(source: string, ran: Uint8Array): Set<number> {
  const mask = new Uint8Array(source.length);
  mask.set(ran.subarray(0, source.length));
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
