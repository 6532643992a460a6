import { messageOf } from "./errors.ts";
import { foldInPlace, foldOnCopy, foldOnDraft } from "./fold.ts";
import type { Game } from "./game.ts";
import { samePlainJson } from "./json/compare.ts";
import { copy } from "./json/copy.ts";
import { firstChange } from "./json/difference.ts";
import { freeze, freezeSharing } from "./json/freeze.ts";
import { assertPlain } from "./json/plain.ts";
import type { DeepReadonly } from "./json/readonly.ts";
import { roughSize } from "./json/size.ts";
import { quote } from "./presentation/printable.ts";
import type { Tagged } from "./rules.ts";

/** After a read, this many steps are folded as they come, since whoever read the state is likely to again. */
const EAGER_STEPS = 8;
/** In characters of JSON. A larger state is checked for being plain JSON only when it is folded. */
const SMALL_STATE = 16_000;
/** Copying so little is quicker than drafting it, and a `reduce` that meets no draft stays fast. */
const TINY_STATE = 1000;

const ADVICE = "Only reduce may change the state, and it must store no object twice and no constant.";

/**
 * The state that a match hands out: folded from the events alone, and only when it is wanted.
 * It is also the proof that no rule has written to the working copy behind the events' back.
 */
export class FoldedState<State extends object, Event extends Tagged> {
  readonly #game: Game<State, Tagged, Event>;
  readonly #past: { readonly length: number; stateAt(step: number): State };
  /** The state when it was last read or folded eagerly. */
  #frozen: State;
  /** A later state, which audits have folded in place. For more than one step that is much quicker than Immer's drafts. */
  #plain: State | undefined;
  /** The events of each step that neither has yet. */
  #pending: (readonly DeepReadonly<Event>[])[] = [];
  #eagerSteps = 0;
  /** Roughly that of the state, at some step since the last audit. */
  #size: number | undefined;

  /** `frozen` is the state at the end of the past. */
  constructor(game: Game<State, Tagged, Event>, past: { length: number; stateAt(step: number): State }, frozen: State) {
    this.#game = game;
    this.#past = past;
    this.#frozen = frozen;
  }

  /** The present state, frozen. `working` is the state that the rules ran on. */
  read(working: State): State {
    this.#eagerSteps = EAGER_STEPS;
    if (!this.#plain && this.#pending.length === 1) this.#foldOneStep();
    if (this.#pending.length > 0) this.audit(working);
    if (this.#plain) this.#frozen = freezeSharing(this.#plain, "state", this.#frozen);
    this.#plain = undefined;
    return this.#frozen;
  }

  /** Takes a step's events. Throws if they leave a state that is not plain JSON. */
  advance(events: readonly DeepReadonly<Event>[], working: State): void {
    this.#pending.push(events);
    if (this.#eagerSteps > 0) {
      this.#eagerSteps--;
      this.#foldOneStep();
      return;
    }
    if (this.#isWithin(SMALL_STATE)) assertPlain(working, "state");
  }

  /** Throws, with the path, unless the working copy is what the events alone make it. */
  audit(working: State): void {
    if (this.#pending.length > 0) this.#foldPlainly();
    const constants: object[] = [];
    const noteConstant = (part: object, folded: object): boolean => {
      if (part === folded && !Object.isFrozen(part)) constants.push(part);
      return true;
    };
    if (!samePlainJson(working, this.#plain ?? this.#frozen, noteConstant)) {
      assertSameAsEvents(working, this.#plain ?? this.#frozen);
    }
    // Both states hold a constant that `reduce` stored, so a write to it shows only when folding again with it frozen.
    for (const constant of constants) freeze(constant, "state");
    if (constants.length > 0) folding(() => this.#past.stateAt(this.#past.length));
    this.#size = undefined;
  }

  /** The state as the last audit left it. Nobody may change it, but it need not be frozen. */
  snapshot(): State {
    return this.#plain ? copy<State>(this.#plain) : this.#frozen;
  }

  #isWithin(size: number): boolean {
    this.#size ??= roughSize(this.#plain ?? this.#frozen, SMALL_STATE);
    return this.#size <= size;
  }

  #foldOneStep(): void {
    const fold = this.#isWithin(TINY_STATE) ? foldOnCopy : foldOnDraft;
    this.#frozen = fold(this.#game, this.#frozen, this.#pending[0]);
    this.#pending = [];
  }

  #foldPlainly(): void {
    const state = this.#plain ?? copy<State>(this.#frozen);
    this.#plain = state;
    folding(() => {
      for (const events of this.#pending) foldInPlace(this.#game, state, events);
    });
    this.#pending = [];
  }
}

function folding(fold: () => void): void {
  try {
    fold();
  } catch (cause) {
    throw new TypeError(`The events alone cannot be folded: ${messageOf(cause)}. ${ADVICE}`, { cause });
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
