import { readFileSync } from "node:fs";
import { SourceMap } from "node:module";
import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import { distinctBy } from "@turnlog/base";
import type { Game } from "@turnlog/engine";
import { type Bundle, bundleOf } from "@turnlog/loader";
import type { UnreachedLine } from "../coverage.ts";
import type { ReachedCode } from "./line-coverage.ts";

type Script = Pick<Bundle, "code" | "sourceMap">;

const COMMENTS = /\/\*[\s\S]*?\*\/|(?<![:"'`])\/\/.*/g;
/** A fallback for a value that is always there, or the rest of a condition that was already decided. */
const MINOR = /^\s*(\?\?|\?\.|(\|\||&&).*$)/;
/** Words that stand between statements. */
const SCAFFOLDING = /\b(else|finally|break)\b|\bcatch\b(\s*\(\w*\))?/g;

/** The start of the URL of each script of a game. */
export function scriptPrefixOf(game: Game): string {
  return bundleOf(game)?.url ?? new URL(`${game.name}/`, import.meta.resolve("turnlog/games")).href;
}

/** The lines of a game's source files with code that ran in none of the threads. */
export function unreachedLines(game: Game, reached: ReachedCode): UnreachedLine[] {
  const lines: UnreachedLine[] = [];
  for (const [url, mask] of reached) {
    const { code, sourceMap } = bundleOf(game) ?? builtScript(url);
    const ran = new Uint8Array(code.length);
    ran.set(mask.subarray(0, code.length));
    for (const [row, column] of unreachedWords(code, ran)) {
      const entry = sourceMap.findEntry(row, column);
      // What the compiler added has no place of its own.
      if (!("originalLine" in entry) || entry.generatedLine !== row) continue;
      const source = new URL(entry.originalSource, url);
      if (source.protocol !== "file:") continue;
      lines.push({ file: relative(".", fileURLToPath(source)), line: entry.originalLine + 1 });
    }
  }
  return distinctBy(lines).sort((a, b) => (a.file === b.file ? a.line - b.line : a.file < b.file ? -1 : 1));
}

function builtScript(url: string): Script {
  const read = (name: string): string => readFileSync(new URL(name), "utf8");
  return { code: read(url), sourceMap: new SourceMap(JSON.parse(read(`${url}.map`))) };
}

/** The row and column, both from 0, of each word of code that did not run. */
function* unreachedWords(code: string, ran: Uint8Array): Generator<[row: number, column: number]> {
  const blank = (text: string): string => text.replace(/[^\n]/g, " ");
  let [row, end] = [0, 0];
  for (let start = ran.indexOf(0); start >= 0; start = ran.indexOf(0, end)) {
    row += code.slice(end, start).split("\n").length - 1;
    const next = ran.indexOf(1, start);
    end = next < 0 ? ran.length : next;
    const text = code.slice(start, end).replace(COMMENTS, blank).replace(SCAFFOLDING, blank);
    const pieces = text.split("\n");
    const indent = start - code.lastIndexOf("\n", start - 1) - 1;
    for (const [offset, piece] of MINOR.test(text) ? [] : pieces.entries()) {
      for (const { index } of piece.matchAll(/[\p{L}\p{N}]+/gu))
        yield [row + offset, (offset === 0 ? indent : 0) + index];
    }
    row += pieces.length - 1;
  }
}
