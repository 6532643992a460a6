import { assertPlain, copy, type DeepReadonly, firstChange, quote, samePlainJson, snapshot } from "@turnlog/base";
import { freeze } from "immer";
import { foldInPlace } from "./fold.ts";
import type { Game } from "./game.ts";
import type { Tagged } from "./rules.ts";

const ADVICE = "Only reduce may change the state, and it must store no object twice and no constant.";

/**
 * A match's second copy of its state, which only `reduce` ever sees. Snapshots are made of it. It is also the proof
 * that no rule has written to the working copy behind the events' back.
 */
export class FoldedState<State extends object, Event extends Tagged> {
  readonly #game: Game<State, Tagged, Event>;
  readonly #state: State;
  #snapshot: State;
  #isSnapshotStale = false;
  #holdsConstants = false;

  /** `frozen` is the state to go on from. */
  constructor(game: Game<State, Tagged, Event>, frozen: State) {
    this.#game = game;
    this.#state = copy<State>(frozen);
    this.#snapshot = frozen;
  }

  /** The present state, frozen. It shares with the last snapshot all that has not changed. */
  get snapshot(): State {
    if (this.#isSnapshotStale) this.#snapshot = snapshot(this.#snapshot, this.#state);
    this.#isSnapshotStale = false;
    return this.#snapshot;
  }

  /**
   * Takes a step's events. Throws, with the path, unless the state that the rules ran on is plain JSON and is what the
   * events alone make it. `refold` must fold the whole match again from its last checkpoint.
   */
  advance(events: readonly DeepReadonly<Event>[], working: State, refold: () => void): void {
    foldInPlace(this.#game, this.#state, events);
    this.#isSnapshotStale = true;
    const constants: object[] = [];
    const noteConstant = (part: object, folded: object): boolean => {
      if (part === folded && !Object.isFrozen(part)) constants.push(part);
      return true;
    };
    if (!samePlainJson(working, this.#state, noteConstant)) assertSameAsEvents(working, this.#state);
    if (constants.length === 0) return;
    // Both copies hold a constant that `reduce` stored, so a write to it would leave them equal. Frozen, it throws.
    for (const constant of constants) freeze(constant, true);
    this.#holdsConstants = true;
    refold();
  }

  /** What a rule threw, with advice if it may have written to a constant that was frozen here. */
  explain(thrown: unknown): unknown {
    if (!this.#holdsConstants || !(thrown instanceof TypeError)) return thrown;
    return Object.assign(new TypeError(`${thrown.message}. ${ADVICE}`), { stack: thrown.stack });
  }
}

/** Throws, with the path, unless the state that rules ran on is plain JSON and equal to the fold of their events. */
export function assertSameAsEvents(working: object, folded: object): void {
  assertPlain(working, "state");
  const change = firstChange(folded, working, ["state"]);
  if (!change) return;
  const { path, before, after } = change;
  throw new TypeError(`${path} is ${quote(after)}, but the events alone make it ${quote(before)}. ${ADVICE}`);
}
