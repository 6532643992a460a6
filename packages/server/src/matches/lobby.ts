import { randomBytes } from "node:crypto";
import type { Game, Match } from "turnlog";
import { counted, suggest } from "#engine";
import { RpcError } from "../rpc/errors.ts";
import type { MatchFolder } from "../storage/match-folder.ts";
import { MemoryMatch, type OpenMatch } from "./open-match.ts";
import { hashTokens, issueTokens, NO_TOKENS, type Tokens } from "./tokens.ts";
import { WaitingRoom } from "./waiting-room.ts";

const ID_BYTES = 8;

/** The games on offer and the matches that are open. A client's names are only ever looked up here. */
export class Lobby {
  readonly waiting = new WaitingRoom();
  readonly #matches = new Map<string, OpenMatch>();
  readonly #maxMatches: number;
  readonly #folder: MatchFolder | undefined;

  constructor(
    readonly games: ReadonlyMap<string, Game>,
    maxMatches: number,
    folder: MatchFolder | undefined,
  ) {
    this.#maxMatches = maxMatches;
    this.#folder = folder;
    for (const open of folder?.restore(games) ?? []) this.#matches.set(open.id, open);
  }

  game(name: string): Game {
    const game = this.games.get(name);
    if (game) return game;
    throw new RpcError("invalidParams", `This server has no such game. ${suggest(name, this.games.keys(), "games")}`);
  }

  find(id: string): OpenMatch {
    const open = this.#matches.get(id);
    if (open) return open;
    throw new RpcError("unknownMatch", "No open match has that id.");
  }

  /** Opens the match that `start` makes, if there is room. Its tokens are known only to the caller. */
  open(start: () => Match, needsTokens: boolean): { open: OpenMatch; tokens?: Tokens } {
    if (this.#matches.size >= this.#maxMatches) {
      const limit = counted(this.#maxMatches, "open match", "open matches");
      throw new RpcError("limitExceeded", `The server is at its limit of ${limit}. Close one first.`);
    }
    const match = start();
    const id = randomBytes(ID_BYTES).toString("hex");
    const tokens = needsTokens ? issueTokens(match.players) : undefined;
    const hashes = tokens ? hashTokens(tokens) : NO_TOKENS;
    const open = this.#folder?.add(id, hashes, match) ?? new MemoryMatch(id, hashes, match);
    this.#matches.set(id, open);
    return { open, tokens };
  }

  close(open: OpenMatch): void {
    open.close();
    this.#matches.delete(open.id);
    this.waiting.dismiss(open, "The match was closed.");
  }

  suspend(): void {
    for (const open of this.#matches.values()) {
      this.waiting.dismiss(open, "The server has stopped.");
      open.suspend();
    }
    this.#matches.clear();
    this.#folder?.release();
  }
}
