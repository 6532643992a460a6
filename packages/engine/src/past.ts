import { copy, type DeepReadonly, frozenCopy } from "@turnlog/base";
import { type Checkpoint, Checkpoints } from "./checkpoints.ts";
import { foldInPlace } from "./fold.ts";
import type { Game } from "./game.ts";
import type { Segment } from "./history.ts";
import { withNote } from "./note.ts";
import { Stream } from "./random.ts";
import type { Departure, Step, Tagged } from "./rules.ts";

/** How many steps lie between a match's checkpoints, at first. */
const CHECKPOINT_INTERVAL = 64;

interface MatchCheckpoint<State> extends Checkpoint<State> {
  readonly stream: Stream;
}

/** The steps of a match and the way to any state between them. */
export class Past<State extends object, Command extends Tagged, Event extends Tagged> {
  departures: readonly Departure[] = [];
  readonly #game: Game<State, Command, Event>;
  readonly #steps: Step<Command, Event>[];
  readonly #checkpoints: Checkpoints<MatchCheckpoint<State>>;

  /** An empty past, or one with the steps of `original`. */
  constructor(game: Game<State, Command, Event>, original?: Past<State, Command, Event>) {
    this.#game = game;
    this.#steps = original ? original.#steps.slice() : [];
    this.#checkpoints = original ? original.#checkpoints.clone() : new Checkpoints(CHECKPOINT_INTERVAL);
  }

  /** The past of some segments. Their events are folded; no command is decided again. */
  static of<State extends object, Command extends Tagged, Event extends Tagged>(
    game: Game<State, Command, Event>,
    segments: readonly Segment<State, Command, Event>[],
  ): Past<State, Command, Event> {
    if (segments.length === 0) throw new TypeError("A history needs at least one segment.");
    const past = new Past(game);
    for (const segment of segments) {
      const stream = new Stream(segment.seed, segment.draws);
      const state = copy<State>(segment.state);
      past.beginSegment(frozenCopy<State>(state, "state"), stream);
      for (const stored of segment.steps) {
        past.add(frozenStep(stored, past.length + 1));
        foldInPlace(game, state, stored.events);
        if (past.wantsCheckpoint) past.addCheckpoint(past.#checkpoints.snapshotOf(state), stream.copyAt(stored.draws));
      }
    }
    return past;
  }

  get length(): number {
    return this.#steps.length;
  }

  /** Whether the state after the last step should be given to `addCheckpoint`. */
  get wantsCheckpoint(): boolean {
    return this.#checkpoints.isDue(this.length);
  }

  get segments(): Segment<State, Command, Event>[] {
    const { bases } = this.#checkpoints;
    return bases.map(({ step, state, stream: { seed, draws } }, index) => {
      return { seed, draws, state, steps: this.between(step, bases[index + 1]?.step) };
    });
  }

  /** Goes on from a frozen state with other dice. */
  beginSegment(state: State, stream: Stream): void {
    this.#checkpoints.addBase({ step: this.length, state, stream: stream.copyAt() });
  }

  add(step: Step<Command, Event>): void {
    this.#steps.push(step);
  }

  addDeparture(departure: Departure): void {
    this.departures = Object.freeze([...this.departures, departure]);
  }

  /** Takes the state after the last step and its stream, which nobody else may change. */
  addCheckpoint(state: State, stream: Stream): void {
    this.#checkpoints.add({ step: this.length, state, stream });
  }

  /** A step, counting from 1. */
  step(step: number): Step<Command, Event> {
    return this.#steps[step - 1];
  }

  /** The steps after step `since`, through step `last`. */
  between(since: number, last: number = this.length): Step<Command, Event>[] {
    return this.#steps.slice(Math.max(0, since), last);
  }

  /** A fresh, writable state after a step. */
  stateAt(step: number): State {
    return this.#checkpoints.stateAt(this.#game, this, step);
  }

  /** A fresh stream, as it stood after a step. */
  streamAt(step: number): Stream {
    const from = this.#checkpoints.before(step);
    return from.stream.copyAt(from.step === step ? undefined : this.step(step).draws);
  }

  /** Drops all that came after a step. */
  truncate(length: number): void {
    this.#steps.length = length;
    this.departures = Object.freeze(this.departures.filter(({ step }) => step <= length));
    this.#checkpoints.truncate(length);
  }

  /** An independent past of the first `length` steps. */
  fork(length: number): Past<State, Command, Event> {
    const past = new Past(this.#game, this);
    past.truncate(length);
    return past;
  }
}

function frozenStep<Command extends Tagged, Event extends Tagged>(
  { player, command, input, events, draws, note }: Step<Command, Event>,
  step: number,
): Step<Command, Event> {
  const frozen = {
    step,
    player,
    command: frozenCopy<DeepReadonly<Command>>(command, "command"),
    events: Object.freeze(events.map((event) => frozenCopy<DeepReadonly<Event>>(event, "event"))),
    draws,
  };
  return withNote(Object.freeze(input ? { ...frozen, input: frozenCopy<Tagged>(input, "command") } : frozen), note);
}
