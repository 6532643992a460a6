import { messageOf } from "./errors.ts";
import { foldFrozen, foldInPlace } from "./fold.ts";
import type { Game } from "./game.ts";
import { copy } from "./json/copy.ts";
import { firstChange } from "./json/difference.ts";
import { freeze, shareWith } from "./json/freeze.ts";
import { assertPlain } from "./json/plain.ts";
import type { DeepReadonly } from "./json/readonly.ts";
import { roughSize } from "./json/size.ts";
import { quote } from "./presentation/printable.ts";
import type { Tagged } from "./rules.ts";

/** After a read, this many steps are folded as they come, since whoever read the state is likely to again. */
const EAGER_STEPS = 8;
/** In characters of JSON. A larger state is checked for being plain JSON only when it is folded. */
const SMALL_STATE = 16_000;

const ADVICE = "Only reduce may change the state, and it must store no object twice and no constant.";

/**
 * The state that a match hands out: folded from the events alone, and only when it is wanted.
 * It is also the proof that no rule has written to the working copy behind the events' back.
 */
export class FrozenState<State extends object, Event extends Tagged> {
  readonly #game: Game<State, Tagged, Event>;
  #state: State;
  /** The events of each step that has yet to be folded. */
  #pending: (readonly DeepReadonly<Event>[])[] = [];
  #eagerSteps = 0;
  #isSmall: boolean | undefined;

  /** `state` is frozen already. */
  constructor(game: Game<State, Tagged, Event>, state: State) {
    this.#game = game;
    this.#state = state;
  }

  /** The present state. `working` is the state that the rules ran on. */
  read(working: State): State {
    this.#eagerSteps = EAGER_STEPS;
    if (this.#pending.length === 1) this.#foldOne();
    return this.#pending.length === 0 ? this.#state : this.audit(working);
  }

  /** Takes a step's events. Throws if they leave a state that is not plain JSON. */
  advance(events: readonly DeepReadonly<Event>[], working: State): void {
    this.#pending.push(events);
    if (this.#eagerSteps > 0 && this.#pending.length === 1) {
      this.#eagerSteps--;
      this.#foldOne();
      return;
    }
    this.#isSmall ??= roughSize(this.#state) <= SMALL_STATE;
    if (this.#isSmall) assertPlain(working, "state");
  }

  /** The present state. Throws, with the path, unless the working copy equals it. */
  audit(working: State): State {
    // Copying a cycle would never end.
    if (this.#pending.length > 0) assertPlain(working, "state");
    // If `reduce` stored a constant, folding again changes the working copy too, and would hide the difference.
    const ranOn = this.#pending.length > 0 ? copy<State>(working) : working;
    const folded = this.#pending.length > 0 ? this.#foldAll() : this.#state;
    assertSameAsEvents(ranOn, folded);
    this.#state = freeze(shareWith(folded, this.#state), "state", this.#state);
    this.#pending = [];
    this.#isSmall = undefined;
    return this.#state;
  }

  #foldOne(): void {
    this.#state = foldFrozen(this.#game, this.#state, this.#pending[0]);
    this.#pending = [];
  }

  // For more than a few steps, a plain copy is much quicker than Immer's drafts.
  #foldAll(): State {
    const state = copy<State>(this.#state);
    try {
      for (const events of this.#pending) foldInPlace(this.#game, state, events);
    } catch (cause) {
      throw new TypeError(`The events alone cannot be folded: ${messageOf(cause)}. ${ADVICE}`, { cause });
    }
    return state;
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
