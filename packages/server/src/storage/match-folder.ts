import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { type Game, InputError, type Match } from "turnlog";
import { messageOf } from "#engine";
import { withFile } from "#files";
import type { OpenMatch } from "../matches/open-match.ts";
import type { Tokens } from "../matches/tokens.ts";
import { RpcError } from "../rpc/errors.ts";
import { readEntry } from "./entry.ts";
import { lockFolder } from "./folder-lock.ts";
import { SpareDescriptors } from "./spare-descriptors.ts";
import { type Place, StoredMatch } from "./stored-match.ts";

const ENTRY_SUFFIX = ".open.json";
const ABANDONED_DRAFT = /^[0-9a-f]{16}\.(jsonl|open\.json)\.[0-9a-f]{8}\.tmp$/;
/** Records hold the seeds and every secret. */
const OWNER_ONLY = 0o700;

/** The folder of a server: a record for each match, and beside it an entry for as long as the match is open. */
export class MatchFolder {
  readonly #dir: string;
  readonly #warn: (error: unknown) => void;
  readonly #unlock: () => void;
  readonly #spares: SpareDescriptors;

  constructor(dir: string, warn: (error: unknown) => void) {
    this.#dir = dir;
    this.#warn = warn;
    this.#unlock = withFile("write", dir, () => {
      mkdirSync(dir, { recursive: true, mode: OWNER_ONLY });
      return lockFolder(dir);
    });
    this.#spares = new SpareDescriptors();
  }

  /** The matches that were open when the last server stopped. One that cannot go on is reported, and left untouched. */
  restore(games: ReadonlyMap<string, Game>): OpenMatch[] {
    const restored: OpenMatch[] = [];
    for (const name of withFile("read", this.#dir, () => readdirSync(this.#dir))) {
      if (ABANDONED_DRAFT.test(name)) rmSync(join(this.#dir, name), { force: true });
      if (!name.endsWith(ENTRY_SUFFIX)) continue;
      const id = name.slice(0, -ENTRY_SUFFIX.length);
      try {
        const stored = this.#find(id, games);
        // It is served even if its record is damaged, so that its clients learn that, and it goes on once mended.
        restored.push(stored);
        stored.load();
      } catch (error) {
        const cause = error instanceof RpcError ? error.cause : error;
        this.#warn(new InputError(`Match ${id} cannot go on: ${messageOf(cause)}`, { cause }));
      }
    }
    return restored;
  }

  add(id: string, tokenHashes: Tokens, match: Match): OpenMatch {
    const stored = new StoredMatch(id, match.game, { game: match.game.name, undos: 0, tokenHashes }, this.#placeOf(id));
    stored.begin(match);
    return stored;
  }

  release(): void {
    this.#spares.release();
    this.#unlock();
  }

  #find(id: string, games: ReadonlyMap<string, Game>): StoredMatch {
    const place = this.#placeOf(id);
    const entry = readEntry(place.entryFile);
    const game = games.get(entry.game);
    if (!game) throw new InputError(`the server was started without its game, "${entry.game}".`);
    return new StoredMatch(id, game, entry, place);
  }

  #placeOf(id: string): Place {
    return {
      recordFile: join(this.#dir, `${id}.jsonl`),
      entryFile: join(this.#dir, id + ENTRY_SUFFIX),
      use: (work) => this.#spares.lend(work),
      warn: this.#warn,
    };
  }
}
