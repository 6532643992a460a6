import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { counted, InputError } from "@turnlog/base";
import { writeWhole } from "@turnlog/base/node";
import { type Game, RuleError, startMatch } from "@turnlog/engine";
import { isFolder, listRecordFiles } from "@turnlog/loader";
import { formatRecord, openTimeline, verify } from "@turnlog/record";
import { BranchCoverage } from "@turnlog/trace";
import type { RunResult } from "../runner.ts";
import type { Script } from "../script.ts";
import { type Candidate, choose, type Target, Targets } from "./selection.ts";

/** A match is worth remembering while it reaches something that fewer matches than this have. */
const MATCHES_A_TARGET = 4;
const MAX_CANDIDATES_FOR_VALUES = 200;
const SHOWN_MISSES = 10;

/** What a folder of records holds after a check. */
export interface CorpusReport {
  /** The records of the game that pass `verify`: those that were there, then the new ones. */
  readonly files: readonly string[];
  readonly added: readonly string[];
  readonly warnings: readonly string[];
}

/** Picks a few of a check's matches that together run all the rules that the check ran, and saves them in a folder. */
export class Corpus {
  readonly #candidates: (Candidate & { readonly script: Script })[] = [];
  readonly #counts = new Map<Target, number>();

  private constructor(
    private readonly game: Game,
    private readonly folder: string,
    private readonly coverage: BranchCoverage,
    private readonly stepTimeoutMs: number | undefined,
  ) {}

  static async open(game: Game, folder: string, stepTimeoutMs?: number): Promise<Corpus> {
    if (folder === "" || (existsSync(folder) && !isFolder(folder))) {
      throw new InputError(`A corpus is a folder of records, and "${folder}" is not a folder.`);
    }
    return new Corpus(game, folder, await BranchCoverage.of(game), stepTimeoutMs);
  }

  /** Takes note of a run, unless `verify` would reject its record, as it may if the check allows a law to be broken. */
  readonly consider = ({ script, findings }: RunResult): void => {
    if (!script || findings.some(({ law }) => law.includes("invariant"))) return;
    const reach = new Targets();
    try {
      this.coverage.ofPlaythrough(script, reach.add);
    } catch (error) {
      if (error instanceof RuleError) return;
      throw error;
    }
    const values = this.#candidates.length < MAX_CANDIDATES_FOR_VALUES ? reach.welcome.keys() : [];
    const targets = [...reach.needed.keys(), ...values];
    if (targets.every((target) => (this.#counts.get(target) ?? 0) >= MATCHES_A_TARGET)) return;
    for (const target of targets) this.#counts.set(target, (this.#counts.get(target) ?? 0) + 1);
    this.#candidates.push({ script, reach, length: script.moves.length });
  };

  /** Adds records for what those in the folder do not reach. It never changes or removes one. */
  save(): CorpusReport {
    const warnings: string[] = [];
    const stored = this.#readStored(warnings);
    const { choices, missed } = choose(this.#candidates, [...stored.values()]);
    const added = choices.map(({ candidate, lastNewStep }) => this.#write(candidate.script, lastNewStep));
    if (missed.length > 0) {
      const names = [...new Set(missed.map((target) => this.#nameOf(target)))];
      const listed = names.slice(0, SHOWN_MISSES).join(", ") + (names.length > SHOWN_MISSES ? ", …" : "");
      const left = `${counted(added.length, "new record")} do not reach all that the check did: ${listed}.`;
      warnings.push(`${left} To add more, check again with --corpus.`);
    }
    return { files: [...stored.keys(), ...added], added, warnings };
  }

  #readStored(warnings: string[]): Map<string, Targets> {
    const stored = new Map<string, Targets>();
    const files = isFolder(this.folder) ? listRecordFiles([this.folder]).filter(({ error }) => !error) : [];
    for (const { file } of files) {
      try {
        stored.set(file, this.#reachOf(file));
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        warnings.push(`Not counted in the corpus: ${error.message}`);
      }
    }
    return stored;
  }

  #reachOf(file: string): Targets {
    const timeline = openTimeline(this.game, file);
    try {
      if (!verify(timeline, { stepTimeoutMs: this.stepTimeoutMs }).ok)
        throw new InputError(`${file} differs under today's rules, which turnlog verify explains.`);
      const reach = new Targets();
      this.coverage.ofRecord(timeline, reach.add);
      return reach;
    } finally {
      timeline.close();
    }
  }

  /** A match that ended is kept whole, for its outcome. One that the check cut off needs no idle steps. */
  #write({ setup, seed, moves }: Script, lastNewStep: number): string {
    const match = startMatch(this.game, { setup, seed });
    for (const { player, command } of moves) match.play(player, command);
    const record = formatRecord(match.outcome ? match : match.fork({ at: lastNewStep }));
    for (let number = 1; ; number++) {
      const file = join(this.folder, `${this.game.name}-${number}.jsonl`);
      if (existsSync(file)) continue;
      writeWhole(file, record);
      return file;
    }
  }

  #nameOf(target: Target): string {
    if (typeof target === "string") return `the ${target}`;
    const { file, line } = this.coverage.placeOf(target);
    return `${relative(".", file)}:${line}`;
  }
}
