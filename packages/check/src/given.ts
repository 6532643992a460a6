import assert from "node:assert/strict";
import { copy, type DeepReadonly, formatPath, isContainer, type Path } from "@turnlog/base";
import { type Game, type Match, type PlayResult, resumeMatch, startMatch, type Tagged } from "@turnlog/engine";

/** Part of a value: an object by the keys given, an array element by element and in length. */
export type Pattern<T> = T extends readonly (infer Item)[]
  ? readonly Pattern<Item>[]
  : T extends object
    ? { readonly [Key in keyof T]?: Pattern<T[Key]> }
    : T;

/** A staged match. Each `then` throws if it does not hold, and every method returns the scenario, to chain. */
export class Scenario<State extends object, Command extends Tagged, Event extends Tagged, View extends object> {
  #last: PlayResult<Command, Event> | undefined;
  #refusalExpected = false;

  constructor(
    /** The match being staged, for any other assertion. */
    readonly match: Match<State, Command, Event, View>,
  ) {}

  /** The present state. */
  get state(): DeepReadonly<State> {
    this.#assertAccepted();
    return this.match.state;
  }

  /** Sends a command, by default from the first active seat. Unless `thenRefused` follows, it must be accepted. */
  when(command: Command, player: number = this.match.active[0] ?? 0): this {
    this.#assertAccepted();
    this.#last = this.match.play(player, command);
    this.#refusalExpected = false;
    return this;
  }

  /** The state fits a pattern. */
  thenState(pattern: Pattern<State>): this {
    assertFits(this.state, pattern, ["state"]);
    return this;
  }

  /** The last command emitted exactly these events, each given by a pattern. */
  thenEvents(patterns: readonly Pattern<Event>[]): this {
    this.#assertAccepted();
    assertFits(this.#last?.ok ? this.#last.step.events : [], patterns, ["events"]);
    return this;
  }

  /** The last command was refused with this code and, if one is given, a message that contains or matches `message`. */
  thenRefused(code: string, message?: string | RegExp): this {
    if (this.#last?.ok !== false) assert.fail(`Expected the refusal "${code}", but no command was refused.`);
    const { refusal } = this.#last;
    assert.equal(refusal.code, code, `Expected the refusal "${code}", but got "${refusal.code}": ${refusal.message}`);
    if (typeof message === "string") {
      assert.ok(refusal.message.includes(message), `Expected "${refusal.message}" to contain "${message}".`);
    } else if (message) assert.match(refusal.message, message);
    this.#refusalExpected = true;
    return this;
  }

  /** The outcome fits a pattern; `undefined` says that the game goes on. */
  thenOutcome(pattern: Pattern<Match["outcome"]>): this {
    this.#assertAccepted();
    assertFits(this.match.outcome, pattern, ["outcome"]);
    return this;
  }

  #assertAccepted(): void {
    if (this.#last?.ok !== false || this.#refusalExpected) return;
    assert.fail(`The last command was refused (${this.#last.refusal.code}): ${this.#last.refusal.message}`);
  }
}

/** How a staged match begins. */
export interface GivenOptions<State> {
  /** The dice. */
  readonly seed?: string;
  /** The state to start from, or a function that changes the setup's first state, in place or by returning another. */
  // biome-ignore lint/suspicious/noConfusingVoidType: a function that changes the state in place returns nothing
  readonly state?: DeepReadonly<State> | ((first: State) => DeepReadonly<State> | void);
}

/** Stages a match for a test that reads given, when, then. It works with any test runner. */
export function given<
  State extends object,
  Command extends Tagged,
  Event extends Tagged,
  View extends object,
  SetupInput,
>(
  game: Game<State, Command, Event, View, unknown, SetupInput>,
  setup?: NoInfer<SetupInput>,
  { seed = "given", state }: GivenOptions<NoInfer<State>> = {},
): Scenario<State, Command, Event, View> {
  const match = startMatch(game, { seed, setup });
  if (state === undefined) return new Scenario(match);
  const { segments, ...history } = match.history;
  const staged = stage(copy<State>(match.state), state);
  return new Scenario(resumeMatch(game, { ...history, segments: [{ ...segments[0], state: staged }] }));
}

function stage<State extends object>(
  first: State,
  state: NonNullable<GivenOptions<State>["state"]>,
): DeepReadonly<State> {
  const given = typeof state === "function" ? state(first) : state;
  if (given === undefined) return copy<State>(first);
  const missing = Object.keys(first).find((key) => !isContainer(given) || !(key in given));
  if (missing === undefined) return copy<State>(given);
  throw new TypeError(
    `given needs a whole state, with "${missing}". To change a part, give it (state) => { state.… = … }.`,
  );
}

function assertFits(actual: unknown, pattern: unknown, path: Path): void {
  const isList = Array.isArray(pattern);
  if (isContainer(pattern) && isContainer(actual) && Array.isArray(actual) === isList) {
    if (!isList || actual.length === pattern.length) {
      for (const key of isList ? pattern.keys() : Object.keys(pattern)) {
        assertFits(actual[key], pattern[key], [...path, key]);
      }
      return;
    }
  } else if (actual === pattern) return;
  const message = `${formatPath(path)} is ${JSON.stringify(actual)}, but should be ${JSON.stringify(pattern)}`;
  throw new assert.AssertionError({ message, actual, expected: pattern, stackStartFn: assertFits });
}
