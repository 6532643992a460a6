import { foldInPlace } from "./fold.ts";
import type { Game } from "./game.ts";
import { copy } from "./json/copy.ts";
import { freeze, frozenCopy } from "./json/freeze.ts";
import type { DeepReadonly } from "./json/readonly.ts";
import { Stream } from "./random.ts";
import type { Step, Tagged } from "./rules.ts";

const CHECKPOINT_INTERVAL = 64;

/** A run of steps on one random stream. A match has one segment until it is forked with a new seed. */
export interface Segment<State = object, Command = Tagged, Event = Tagged> {
  /** The seed of its stream. */
  readonly seed: string;
  /** The stream's position where the segment begins. */
  readonly draws: number;
  /** The state where the segment begins. */
  readonly state: DeepReadonly<State>;
  readonly steps: readonly Step<Command, Event>[];
}

/** All there is to a match, as plain JSON. It holds the seed and every secret, so it is not for players. */
export interface History<State = object, Command = Tagged, Event = Tagged> {
  /** With its defaults filled in. */
  readonly setup: unknown;
  /** Who plays each seat. */
  readonly names: readonly string[];
  /** The steps, in order: one segment, and another for each fork with a new seed. */
  readonly segments: readonly Segment<State, Command, Event>[];
}

/** A point in a match, linked to the one before. Forks share their past, so forking costs the same at any step. */
export interface Moment<State, Command, Event> {
  readonly count: number;
  readonly previous: Moment<State, Command, Event> | undefined;
  /** The step that led here. Without one a segment begins here, and there is always a checkpoint. */
  readonly step: Step<Command, Event> | undefined;
  readonly checkpoint: { readonly state: State; readonly stream: Stream } | undefined;
}

/** Begins a segment from a frozen state. */
export function beginSegment<State, Command, Event>(
  previous: Moment<State, Command, Event> | undefined,
  state: State,
  stream: Stream,
): Moment<State, Command, Event> {
  return { count: previous?.count ?? 0, previous, step: undefined, checkpoint: { state, stream: stream.copyAt() } };
}

/** The moment after a step. The frozen state and the stream after it are kept only at checkpoints. */
export function advance<State, Command, Event>(
  previous: Moment<State, Command, Event>,
  step: Step<Command, Event>,
  state: State,
  stream: Stream,
): Moment<State, Command, Event> {
  const checkpoint = isCheckpoint(step.step) ? { state, stream: stream.copyAt(step.draws) } : undefined;
  return { count: step.step, previous, step, checkpoint };
}

function isCheckpoint(step: number): boolean {
  return step % CHECKPOINT_INTERVAL === 0;
}

/** The moment before the last step, or `undefined` at the start. */
export function retreat<State, Command, Event>(
  moment: Moment<State, Command, Event>,
): Moment<State, Command, Event> | undefined {
  let last: Moment<State, Command, Event> | undefined = moment;
  while (last && !last.step) last = last.previous;
  return last?.previous;
}

/** A fresh, writable state and a stream for a moment, folded from the checkpoint before it. */
export function positionAt<State extends object, Command extends Tagged, Event extends Tagged>(
  game: Game<State, Command, Event>,
  moment: Moment<State, Command, Event>,
): { state: State; stream: Stream } {
  const since: Step<Command, Event>[] = [];
  for (let at: typeof moment | undefined = moment; at; at = at.previous) {
    if (at.checkpoint) {
      const state = copy<State>(at.checkpoint.state);
      for (const step of since.reverse()) foldInPlace(game, state, step.events);
      return { state, stream: at.checkpoint.stream.copyAt(moment.step?.draws) };
    }
    if (at.step) since.push(at.step);
  }
  throw new Error("Every history begins with a checkpoint.");
}

/** The steps after step `since`, oldest first. */
export function stepsSince<State, Command, Event>(
  moment: Moment<State, Command, Event>,
  since: number,
): Step<Command, Event>[] {
  const steps: Step<Command, Event>[] = [];
  for (let at: typeof moment | undefined = moment; at && at.count > since; at = at.previous) {
    if (at.step) steps.push(at.step);
  }
  return steps.reverse();
}

export function segmentsOf<State, Command, Event>(
  moment: Moment<State, Command, Event>,
): Segment<State, Command, Event>[] {
  const segments: Segment<State, Command, Event>[] = [];
  let steps: Step<Command, Event>[] = [];
  for (let at: typeof moment | undefined = moment; at; at = at.previous) {
    if (at.step) {
      steps.push(at.step);
    } else if (at.checkpoint) {
      const { state, stream } = at.checkpoint;
      segments.push({ seed: stream.seed, draws: stream.draws, state, steps: steps.reverse() });
      steps = [];
    }
  }
  return segments.reverse();
}

/** The last moment of some segments. Their events are folded; no command is decided again. */
export function momentAfter<State extends object, Command extends Tagged, Event extends Tagged>(
  game: Game<State, Command, Event>,
  segments: readonly Segment<State, Command, Event>[],
): Moment<State, Command, Event> {
  let moment: Moment<State, Command, Event> | undefined;
  for (const segment of segments) {
    const stream = new Stream(segment.seed, segment.draws);
    const state = copy<State>(segment.state);
    moment = beginSegment(moment, frozenCopy<State>(state, "state"), stream);
    for (const stored of segment.steps) {
      const step: Step<Command, Event> = freeze(copyStep(stored, moment.count + 1), "step");
      foldInPlace(game, state, step.events);
      moment = advance(moment, step, isCheckpoint(step.step) ? frozenCopy<State>(state, "state") : state, stream);
    }
  }
  if (!moment) throw new TypeError("A history needs at least one segment.");
  return moment;
}

function copyStep<Command, Event>(stored: Step<Command, Event>, step: number): Step<Command, Event> {
  const { player, command, events, draws } = stored;
  return { step, player, command: copy<Command>(command), events: events.map((event) => copy<Event>(event)), draws };
}
