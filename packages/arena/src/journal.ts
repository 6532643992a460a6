import { randomBytes } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readdirSync, rmdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { unlessItThrows } from "@turnlog/base";
import { readText, withFile } from "@turnlog/base/node";
import type { MatchResult } from "@turnlog/bots/internal";
import { z } from "@turnlog/engine";
import { hashState } from "@turnlog/record/internal";
import { StoredResult } from "./batch.ts";
import { changedCode, Fingerprints } from "./fingerprints.ts";

const FOLDER = "matches";
const MAX_JOURNAL_BYTES = 2 ** 31 - 1;
const NEWLINE = 0x0a;
const Header = z.object({ seed: z.string(), code: Fingerprints });

/** What an interrupted arena left behind. */
export interface ArenaProgress {
  readonly file: string;
  readonly seed: string;
  /** The names of the game and the bots whose code has changed since. */
  readonly changed: readonly string[];
  /** From the first match on, without a gap. */
  results(): Generator<MatchResult>;
}

/** An arena's results so far, on disk, so that it can be resumed however it was interrupted. */
export class ArenaJournal {
  readonly #prefix: string;
  readonly #code: Fingerprints;
  readonly #bots: readonly string[];
  #file: string | undefined;
  #hasMadeFolder = false;

  /** Two runs with the same `identity` are the same arena. */
  constructor(identity: { readonly bots: readonly string[] }, code: Fingerprints) {
    this.#bots = identity.bots;
    this.#code = code;
    this.#prefix = `arena-${hashState(identity)}-`;
  }

  /** The furthest that an earlier run got: with today's code, if any had that. */
  get progress(): ArenaProgress | undefined {
    const files = this.#files().sort((a, b) => statSync(b).size - statSync(a).size);
    const runs = files.flatMap((file) => {
      const text = readText(file, MAX_JOURNAL_BYTES);
      const header = Header.safeParse(valuesIn(text).next().value).data;
      if (!header) return [];
      const changed = changedCode(this.#code, header.code, this.#bots);
      return [{ file, seed: header.seed, changed, results: () => resultsIn(text) }];
    });
    return runs.find(({ changed }) => changed.length === 0) ?? runs[0];
  }

  /** Goes on in the file of an earlier run. Lines begin with their newline, so one that was cut off spoils no other. */
  adopt({ file }: ArenaProgress): void {
    this.#file = file;
  }

  append(seed: string, results: readonly MatchResult[]): void {
    const isNew = this.#file === undefined;
    const file = this.#file ?? join(FOLDER, `${this.#prefix}${randomBytes(4).toString("hex")}.progress`);
    this.#file = file;
    withFile("write", file, () => {
      if (mkdirSync(FOLDER, { recursive: true }) !== undefined) this.#hasMadeFolder = true;
      const lines = [...(isNew ? [{ seed, code: this.#code }] : []), ...results].map(
        (line) => `\n${JSON.stringify(line)}`,
      );
      appendFileSync(file, lines.join(""));
    });
  }

  /** Removes what other runs kept, once their records are gone. */
  discardOthers(): void {
    for (const file of this.#files()) if (file !== this.#file) rmSync(file, { force: true });
  }

  /** Removes what this and earlier runs kept, once the arena is complete. */
  discard(): void {
    try {
      for (const file of this.#files()) rmSync(file, { force: true });
      if (this.#hasMadeFolder) rmdirSync(FOLDER);
    } catch {
      // The folder holds other things too.
    }
  }

  #files(): string[] {
    const names = existsSync(FOLDER) && statSync(FOLDER).isDirectory() ? readdirSync(FOLDER) : [];
    return names.filter((name) => name.startsWith(this.#prefix)).map((name) => join(FOLDER, name));
  }
}

// A match that is damaged here is played again, with all after it; one that stands twice is counted once.
function* resultsIn(text: Buffer): Generator<MatchResult> {
  let due = 0;
  for (const value of valuesIn(text)) {
    const result = StoredResult.safeParse(value).data;
    if (result?.index !== due) continue;
    due++;
    yield result;
  }
}

function* valuesIn(text: Buffer): Generator<unknown> {
  for (let start = 0; start < text.length; ) {
    const newline = text.indexOf(NEWLINE, start);
    const end = newline < 0 ? text.length : newline;
    const value = unlessItThrows(() => JSON.parse(text.toString("utf8", start, end)));
    if (value !== undefined) yield value;
    start = end + 1;
  }
}
