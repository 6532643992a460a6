import type { Match } from "@turnlog/engine";
import type { Ending } from "@turnlog/record";
import { LocalKeeper } from "@turnlog/table";
import type { Players } from "./players.ts";

/** Keeps a match somewhere as it goes on. */
export interface MatchRecorder {
  readonly match: Match;
  readonly file: string;
  close(ending?: Ending): void;
}

/** A match being recorded, and who plays it. */
export interface RecordedMatch {
  readonly recorder: MatchRecorder;
  readonly players: Players;
}

/** Keeps a table's match in a record, which is closed when the match is over and opened again by an undo. */
export class RecordKeeper extends LocalKeeper {
  #recorder: MatchRecorder;
  #isClosed = false;

  constructor(
    recorder: MatchRecorder,
    private readonly reopen: () => MatchRecorder,
    changed: () => void,
  ) {
    super(recorder.match, changed);
    this.#recorder = recorder;
  }

  override end(ending: Ending): void {
    this.close(ending);
    super.end(ending);
  }

  override undo(): void {
    if (this.#isClosed) {
      this.#recorder = this.reopen();
      this.match = this.#recorder.match;
      this.#isClosed = false;
    }
    super.undo();
  }

  close(ending?: Ending): void {
    this.#isClosed = true;
    this.#recorder.close(ending);
  }
}
