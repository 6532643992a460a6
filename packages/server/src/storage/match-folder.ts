import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "@turnlog/base";
import { withFile } from "@turnlog/base/node";
import type { Game, Match } from "@turnlog/engine";
import type { MatchSettings, MatchStore, OpenMatch } from "../matches/open-match.ts";
import type { Monitor } from "../monitor.ts";
import { cannotGoOn } from "../rpc/errors.ts";
import { readEntry } from "./entry.ts";
import { SpareDescriptors } from "./spare-descriptors.ts";
import { type MatchFiles, StoredMatch } from "./stored-match.ts";

const ENTRY_SUFFIX = ".open.json";
const ABANDONED_DRAFT = /^[0-9a-f]{16}\.(jsonl|open\.json|requests)\.[0-9a-f]{8}\.tmp$/;

/** A folder that the server has claimed: a record for each match, and beside it an entry for as long as that is open. */
export class MatchFolder implements MatchStore {
  readonly #spares = new SpareDescriptors();

  constructor(
    private readonly dir: string,
    private readonly games: ReadonlyMap<string, Game>,
    private readonly monitor: Monitor,
    private readonly warn: (error: unknown) => void,
  ) {}

  /** A match whose entry is damaged, or whose game is missing, is reported and left untouched. */
  restore(): OpenMatch[] {
    const restored: OpenMatch[] = [];
    for (const name of withFile("read", this.dir, () => readdirSync(this.dir))) {
      this.monitor.allow(0);
      if (ABANDONED_DRAFT.test(name)) rmSync(join(this.dir, name), { force: true });
      if (!name.endsWith(ENTRY_SUFFIX)) continue;
      const id = name.slice(0, -ENTRY_SUFFIX.length);
      try {
        restored.push(this.#find(id));
      } catch (error) {
        this.warn(cannotGoOn(id, error));
      }
    }
    return restored;
  }

  add(id: string, settings: MatchSettings, match: Match): OpenMatch {
    const stored = new StoredMatch(id, match.game, { ...settings, undos: 0 }, this.#placeOf(id));
    stored.begin(match);
    return stored;
  }

  release(): void {
    this.#spares.release();
  }

  #find(id: string): StoredMatch {
    const place = this.#placeOf(id);
    const entry = readEntry(place.entryFile);
    const game = this.games.get(entry.game);
    if (!game) throw new InputError(`the server was started without its game, "${entry.game}".`);
    return new StoredMatch(id, game, entry, place);
  }

  #placeOf(id: string): MatchFiles {
    return {
      recordFile: join(this.dir, `${id}.jsonl`),
      entryFile: join(this.dir, id + ENTRY_SUFFIX),
      // Not `.jsonl`, which `verify` would take for a record.
      receiptFile: join(this.dir, `${id}.requests`),
      monitor: this.monitor,
      use: (work) => this.#spares.lend(work),
      warn: this.warn,
    };
  }
}
