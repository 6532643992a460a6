import { InputError } from "@turnlog/base";
import type { Game } from "@turnlog/engine";
import { findGame, watchGame } from "@turnlog/loader";
import type { OpenedRecord } from "@turnlog/presenter";
import { openTimeline } from "@turnlog/record";
import { type FollowedRecord, followRecord } from "@turnlog/record/node";

/** Keeps a record that is on show up with its game's files. */
export class ReloadingRecord {
  readonly #file: string;
  readonly #closing = new AbortController();
  #game: Game | undefined;
  #following: AbortController | undefined;

  /** Without `game`, following finds it by the record's header. */
  constructor(file: string, game?: Game) {
    this.#file = file;
    this.#game = game;
  }

  /** The record as it grows. After a reload it is followed anew, with the changed game. */
  async *follow(): AsyncGenerator<FollowedRecord, void> {
    while (!this.#closing.signal.aborted) {
      this.#following = new AbortController();
      yield* followRecord(this.#file, { game: this.#game ?? findGame, signal: this.#following.signal });
    }
  }

  /** The record read again each time that a game's files change, or why it cannot be. */
  async *reloads(game: Game | undefined): AsyncGenerator<OpenedRecord | { error: Error }, void> {
    for await (const update of game ? watchGame(game, this.#closing.signal) : []) {
      yield "error" in update ? update : this.#reopen(update.game);
    }
  }

  close(): void {
    this.#closing.abort();
    this.#following?.abort();
  }

  #reopen(game: Game): OpenedRecord | { error: Error } {
    try {
      const timeline = openTimeline(game, this.#file);
      this.#game = game;
      this.#following?.abort();
      return { record: timeline.record, timeline };
    } catch (error) {
      if (error instanceof InputError) return { error };
      throw error;
    }
  }
}
