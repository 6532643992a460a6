import assert from "node:assert/strict";
import { copy, type DeepReadonly, formatPath, isContainer, type Path } from "@turnlog/base";
import {
  type Game,
  type Match,
  type PlayResult,
  resumeMatch,
  startMatch,
  type Tagged,
  type Viewer,
} from "@turnlog/engine";
import { openTimeline, type RecordInput } from "@turnlog/record";
import { fixedDice } from "./fixed-dice.ts";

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
    assertFits(this.#eventsFor("all"), patterns, ["events"]);
    return this;
  }

  /** The last command emitted these events in this order, with any others before, between and after them. */
  thenSomeEvents(patterns: readonly Pattern<Event>[]): this {
    const events = this.#eventsFor("all");
    let next = 0;
    for (const pattern of patterns) {
      const place = next > 0 ? ` after events[${next - 1}]` : "";
      next = events.findIndex((event, index) => index >= next && !misfitOf(event, pattern, [])) + 1;
      if (next === 0)
        assert.fail(`No event${place} fits ${JSON.stringify(pattern)}. There were: ${JSON.stringify(events)}`);
    }
    return this;
  }

  /** The last command emitted no event that fits a pattern. */
  thenNoEvent(pattern: Pattern<Event>): this {
    const found = this.#eventsFor("all").find((event) => !misfitOf(event, pattern, []));
    if (found) assert.fail(`No event should fit ${JSON.stringify(pattern)}, but there was ${JSON.stringify(found)}`);
    return this;
  }

  /** What a seat, or `"public"`, sees of the state fits a pattern. */
  thenView(viewer: Viewer, pattern: Pattern<View>): this {
    this.#assertAccepted();
    assertFits(this.match.view(viewer), pattern, ["view"]);
    return this;
  }

  /** Of the last command's events, a seat, or `"public"`, sees exactly these. */
  thenSees(viewer: Viewer, patterns: readonly Pattern<Event>[]): this {
    assertFits(this.#eventsFor(viewer), patterns, ["events"]);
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

  #eventsFor(viewer: Viewer): readonly unknown[] {
    this.#assertAccepted();
    if (!this.#last?.ok) return [];
    const { step, events } = this.#last.step;
    return viewer === "all" ? events : this.match.events(viewer, step - 1);
  }

  #assertAccepted(): void {
    if (this.#last?.ok !== false || this.#refusalExpected) return;
    assert.fail(`The last command was refused (${this.#last.refusal.code}): ${this.#last.refusal.message}`);
  }
}

/** How a staged match begins. */
export interface GivenOptions<State> {
  /** Seeds the dice. */
  readonly seed?: string;
  /**
   * What the commands' rolls give, in order: a number for `int` and `float`, the item for `pick` and `weighted`, and the
   * first items for `shuffle`. Once they are used up, the seed decides.
   */
  readonly dice?: readonly unknown[];
  /** The state to start from, or a function that changes the first state, in place or by returning another. */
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
  { seed = "given", ...options }: GivenOptions<NoInfer<State>> = {},
): Scenario<State, Command, Event, View> {
  return scenarioOf(startMatch(game, { seed, setup }), options);
}

/** Stages a match from a record, as it stood after a step. It has the record's dice, unless it is given others. */
export function givenRecord<State extends object, Command extends Tagged, Event extends Tagged, View extends object>(
  game: Game<State, Command, Event, View>,
  record: RecordInput,
  { at, seed, ...options }: GivenOptions<NoInfer<State>> & { readonly at?: number } = {},
): Scenario<State, Command, Event, View> {
  const timeline = openTimeline(game, record);
  try {
    const match = timeline.matchAt(at);
    return scenarioOf(seed === undefined ? match : match.fork({ seed }), options);
  } finally {
    timeline.close();
  }
}

function scenarioOf<State extends object, Command extends Tagged, Event extends Tagged, View extends object>(
  match: Match<State, Command, Event, View>,
  { state, dice }: GivenOptions<State>,
): Scenario<State, Command, Event, View> {
  if (state === undefined && dice === undefined) return new Scenario(match);
  const { game, history, seed, draws } = match;
  const results = [...(dice ?? [])];
  const resolve: typeof game.resolve = (context, command) =>
    game.resolve({ ...context, random: fixedDice(results, context.random) }, command);
  const earlier = match.stepCount > 0 ? history.segments : [];
  const segments =
    state === undefined
      ? history.segments
      : [...earlier, { seed, draws, state: stage(copy<State>(match.state), state), steps: [] }];
  return new Scenario(resumeMatch(dice ? { ...game, resolve } : game, { ...history, segments }));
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
  const misfit = misfitOf(actual, pattern, path);
  if (misfit) throw new assert.AssertionError({ ...misfit, stackStartFn: assertFits });
}

/** The first place where a value does not fit a pattern. */
function misfitOf(
  actual: unknown,
  pattern: unknown,
  path: Path,
): { message: string; actual: unknown; expected: unknown } | undefined {
  const isList = Array.isArray(pattern);
  if (isContainer(pattern) && isContainer(actual) && Array.isArray(actual) === isList) {
    if (!isList || actual.length === pattern.length) {
      for (const key of isList ? pattern.keys() : Object.keys(pattern)) {
        const misfit = misfitOf(actual[key], pattern[key], [...path, key]);
        if (misfit) return misfit;
      }
      return undefined;
    }
  } else if (actual === pattern) return undefined;
  const message = `${formatPath(path)} is ${JSON.stringify(actual)}, but should be ${JSON.stringify(pattern)}`;
  return { message, actual, expected: pattern };
}
