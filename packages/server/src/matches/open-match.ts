import type { Match, PlayResult, Tagged } from "turnlog";
import type { Tokens } from "./tokens.ts";

/** A match that the server holds. It is changed only through `play` and `undo`. */
export interface OpenMatch {
  readonly id: string;
  readonly tokenHashes: Tokens;
  readonly match: Match;
  /** Grows with every step and every undo. */
  readonly revision: number;
  play(player: number, command: Tagged): PlayResult;
  /** Takes back the last step. There must be one. */
  undo(): void;
  /** Ends the match for good. */
  close(): void;
  /** Lets go of the match because the server is stopping. */
  suspend(): void;
}

/** Each undo takes one from the steps and adds one to the revision. So a step has no revision to save. */
export function revisionOf(steps: number, undos: number): number {
  return steps + 2 * undos;
}

/** A match that lasts as long as the process. */
export class MemoryMatch implements OpenMatch {
  #undos = 0;

  constructor(
    readonly id: string,
    readonly tokenHashes: Tokens,
    readonly match: Match,
  ) {}

  get revision(): number {
    return revisionOf(this.match.stepCount, this.#undos);
  }

  play(player: number, command: Tagged): PlayResult {
    return this.match.play(player, command);
  }

  undo(): void {
    this.match.undo();
    this.#undos++;
  }

  close(): void {}

  suspend(): void {}
}
