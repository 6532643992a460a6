import {
  type Context,
  copyJson,
  type DeepReadonly,
  type Outcome,
  type Random,
  sameJson,
  type Tagged,
} from "@turnlog/engine";
import type { Catalog } from "./catalog.ts";
import { canAnswer, NO_ARGS } from "./choices/answers.ts";
import {
  type EventFlow,
  type FlowEvent,
  type KitEvent,
  type PendingFrame,
  type Position,
  seatsAround,
} from "./flow.ts";
import { distinct } from "./multiset.ts";
import type { ActionPart, Answer, EventPart } from "./parts.ts";
import { isRef, type Ref } from "./pieces/pieces.ts";
import type { Trigger } from "./pieces/triggers.ts";
import type { Witness } from "./pieces/witness.ts";

type Emit = (event: KitEvent | DeepReadonly<FlowEvent<string>>) => void;

/** More frames than this in one step are taken for a task that queues itself for ever. */
const MAX_FRAMES_A_STEP = 100_000;
/** Triggers that are nested deeper than this are taken to set each other off for ever. */
const MAX_TRIGGER_DEPTH = 200;

/**
 * One step, and the `ctx` of its effects. The stack of pending work is changed on the side, and only its net change
 * is emitted, so work that begins and ends within the step leaves nothing in a record.
 */
export class StepRunner {
  readonly state: Position;
  readonly random: Random;
  player: number;
  readonly #catalog: Catalog;
  readonly #emit: Emit & { readonly unheard?: Emit };
  /** Where nobody reads the events, it spares one that shares nothing from being made a second time, as a copy. */
  readonly #emitOwn: Emit | undefined;
  readonly #witness: Witness | undefined;
  /** How many events the step has so far. */
  #count = 0;
  /** The stack is the state's lowest `#kept` frames, with `#pushed` on top. */
  #kept: number;
  #pushed: PendingFrame[] | undefined;
  /** What the running effect has queued, in the order written. */
  #queued: PendingFrame[] | undefined;
  /** What triggers have queued during the running effect. It goes before what the effect itself queues. */
  #triggered: PendingFrame[] | undefined;
  /** The triggers that are running, the outermost first. */
  #causes: NonNullable<EventFlow["cause"]>[] | undefined;

  constructor(catalog: Catalog, context: Context<Position, Tagged>, witness?: Witness) {
    const { state, player, random, emit, isUnwatched } = context;
    this.state = state;
    this.random = random;
    this.player = player;
    this.#catalog = catalog;
    this.#emit = emit;
    this.#emitOwn = isUnwatched ? this.#emit.unheard : undefined;
    this.#witness = witness;
    this.#kept = state.flow.pending.length;
  }

  get known(): Position {
    return this.#catalog.known(this.state, this.player);
  }

  // What effects call is given by getters, so that `{ emit, ask }` can be taken out of `ctx`, and a step pays for
  // only those that it uses.

  get emit() {
    return (event: EventPart, data: object = NO_ARGS): void => {
      if (event?.kind !== "event") throw notA("ctx.emit", "an event");
      const triggers = this.#catalog.triggers.get(event);
      // Triggers read the event after `reduce`, so then it is not for `reduce` to keep.
      const emitOwn = triggers ? undefined : this.#emitOwn;
      const made = eventOf(event, data, emitOwn !== undefined);
      const index = this.#count;
      this.#emitNow(made, emitOwn);
      if (triggers) this.#fire(triggers, made, index);
    };
  }

  get ask() {
    return (decision: ActionPart, seats: number | readonly number[], args?: object): void => {
      if (decision?.kind !== "decision") throw notA("ctx.ask", "a decision");
      const waiting = (Array.isArray(seats) ? seats : [seats]).map((seat) =>
        this.#seat(seat, `"${decision.name}" is asked of`),
      );
      this.#queue(decision, decision.isSimultaneous ? distinct(waiting) : waiting, args);
    };
  }

  get later() {
    return (task: ActionPart, args?: object): void => {
      if (task?.kind !== "task") throw notA("ctx.later", "a task");
      this.#queue(task, [], args);
    };
  }

  get around() {
    return (first?: number): number[] => seatsAround(this.state, first);
  }

  get nextTurn() {
    return (next?: number): void => {
      const { flow } = this.state;
      const seat = next === undefined ? (flow.seat + 1) % flow.seats : this.#seat(next, "The turn is given to");
      this.#emitNow({ type: "flow.turn", seat, turn: flow.turn + 1 }, this.#emitOwn);
    };
  }

  get setPhase() {
    return (phase: string): void => {
      if (!this.#catalog.phases.includes(phase)) throw new RangeError(`Add "${phase}" to rules({ phases }).`);
      if (phase !== this.state.flow.phase) this.#emitNow({ type: "flow.phase", phase }, this.#emitOwn);
    };
  }

  get end() {
    return (outcome: Outcome): void => {
      const first = this.state.flow.outcome;
      if (!first) this.#emitNow({ type: "flow.end", outcome });
      else if (!sameJson(first, outcome)) {
        const trouble = `The match has ended with ${JSON.stringify(first)}, and ends again with ${JSON.stringify(outcome)}`;
        const advice =
          this.#catalog.triggers.size > 0 ? " If a trigger may have ended it, read state.flow.outcome." : "";
        throw new Error(`${trouble}. ctx.end does not stop the effect, so return after it.${advice}`);
      }
    };
  }

  /** Plays a command or an answer that has been accepted, and all that follows from it. */
  play(command: Answer): void {
    const action = this.#catalog.action(command.type);
    const question = action.kind === "decision" && this.#top();
    if (!question) action.effect(this, command);
    else if (question.answers) {
      const { type: _, ...answer } = command;
      const waiting = question.waiting.filter((seat) => seat !== this.player);
      this.#replaceTop({ ...question, waiting, answers: [...question.answers, { player: this.player, answer }] });
    } else {
      this.#replaceTop(question.waiting.length > 1 ? { ...question, waiting: question.waiting.slice(1) } : undefined);
      action.effect(this, command, question.args);
    }
    this.settle();
  }

  /** Runs pending work until a seat must answer or none is left, and emits the stack's change. */
  settle(): void {
    const { flow } = this.state;
    if (!this.#queued && !this.#triggered && !this.#pushed && flow.pending.length === 0) return;
    for (let count = 0; !flow.outcome && this.#advance(); count++) {
      if (count < MAX_FRAMES_A_STEP) continue;
      throw new RangeError(`"${(this.#queued?.[0] ?? this.#top())?.name}" is queued again and again, without end.`);
    }
    const push = this.#pushed ?? [];
    // A step whose questions were all skipped must still emit something.
    const isNeeded = push.length > 0 || this.#kept !== flow.pending.length || this.#count === 0;
    if (isNeeded && !flow.outcome) this.#emit({ type: "flow.pending", keep: this.#kept, push });
  }

  /** Finishes the top frame, unless it waits for a seat. Returns whether it did. */
  #advance(): boolean {
    if (this.#queued) this.#push(this.#queued);
    if (this.#triggered) this.#push(this.#triggered);
    this.#queued = this.#triggered = undefined;
    const frame = this.#top();
    if (!frame) return false;
    const action = this.#catalog.action(frame.name);
    if (!this.#areInPlay(action.refs.subjectsOf(frame.args))) {
      this.#replaceTop(undefined);
      return true;
    }
    const waiting = this.#withoutSkipped(action, frame);
    if (waiting.length > 0) {
      if (waiting.length < frame.waiting.length) this.#replaceTop({ ...frame, waiting });
      return false;
    }
    this.#replaceTop(undefined);
    this.player = frame.by;
    if (action.kind === "task") action.effect(this, frame.args);
    else if (frame.answers) {
      const order = seatsAround(this.state, frame.by);
      const inOrder = frame.answers.toSorted((left, right) => order.indexOf(left.player) - order.indexOf(right.player));
      const answers = inOrder.map(({ player, answer }) => ({ player, ...copyJson<object | null>(answer) }));
      action.effect(this, answers, frame.args);
    }
    return true;
  }

  /** Seats that answer in turn are judged only when their turn comes, since an earlier answer may change theirs. */
  #withoutSkipped(action: ActionPart, { waiting, args }: PendingFrame): readonly number[] {
    const isAsked = (seat: number): boolean => canAnswer(action, this.#catalog.known(this.state, seat), seat, args);
    if (action.isSimultaneous) return waiting.filter(isAsked);
    const first = waiting.findIndex(isAsked);
    return first < 0 ? [] : waiting.slice(first);
  }

  #emitNow(event: Tagged | DeepReadonly<FlowEvent<string>>, emit: Emit = this.#emit): void {
    if (this.#queued) {
      const trouble = `"${event.type}" is emitted after "${this.#queued[0].name}" was queued, but would happen before it`;
      throw new Error(`${trouble}. Emit it first, or from a task that ctx.later queues.`);
    }
    const told = this.#witness?.tell(event, this.player);
    const cause = this.#causes?.at(-1);
    const flow = cause ? { ...told?.audience, cause } : told?.audience;
    emit(flow ? { ...event, flow } : event);
    this.#count++;
    if (!told) return;
    for (const sighting of told.sightings) this.#emit(sighting);
    this.#count += told.sightings.length;
  }

  /** Runs an event's triggers, depth first, until the match ends or a piece that the event names and left in play is gone. */
  #fire(triggers: readonly Trigger[], event: Tagged, index: number): void {
    const subjects = triggers[0].on.refs.subjectsOf(event).filter((ref) => this.#catalog.find(this.state, ref));
    const isOver = (): boolean => this.state.flow.outcome !== null || !this.#areInPlay(subjects);
    for (const trigger of triggers) {
      if (isOver()) return;
      if (!trigger.each) this.#run(trigger, event, index, undefined);
      for (const listed of trigger.each ? piecesOf(trigger, this.state, event) : []) {
        const piece = this.#catalog.find(this.state, listed);
        if (piece && !isOver()) this.#run(trigger, event, index, piece);
      }
    }
  }

  #run({ name, effect }: Trigger, event: Tagged, index: number, piece: Ref | undefined): void {
    this.#causes ??= [];
    if (this.#causes.push({ trigger: name, event: index }) > MAX_TRIGGER_DEPTH) {
      const last = this.#causes.slice(-4).map(({ trigger }) => trigger);
      const trouble = `Triggers set each other off more than ${MAX_TRIGGER_DEPTH} deep: … ${last.join(" → ")}`;
      throw new RangeError(`${trouble}. Give one of them a condition that ends the chain.`);
    }
    effect(this, event, piece);
    this.#causes.pop();
    if (this.#queued) this.#triggered = [...(this.#triggered ?? []), ...this.#queued];
    this.#queued = undefined;
  }

  #areInPlay(refs: readonly Ref[]): boolean {
    return refs.every((ref) => this.#catalog.find(this.state, ref));
  }

  #queue(
    { name, args: declared, refs, isSimultaneous }: ActionPart,
    waiting: readonly number[],
    given: object = NO_ARGS,
  ): void {
    const args: Record<string, unknown> = {};
    for (const key in declared) {
      args[key] = copyJson(Reflect.get(given, key));
      if (args[key] === undefined && !declared[key].safeParse(undefined).success)
        throw new TypeError(`"${name}" is queued without its argument "${key}".`);
    }
    refs.trim(args);
    const frame = { name, by: this.player, waiting, args };
    this.#queued ??= [];
    this.#queued.push(isSimultaneous ? { ...frame, answers: [] } : frame);
  }

  /** The first of the frames ends up on top. */
  #push(frames: readonly PendingFrame[]): void {
    this.#pushed ??= [];
    for (let index = frames.length - 1; index >= 0; index--) this.#pushed.push(frames[index]);
  }

  #top(): PendingFrame | undefined {
    return this.#pushed?.at(-1) ?? (this.#kept > 0 ? this.state.flow.pending[this.#kept - 1] : undefined);
  }

  #replaceTop(frame: PendingFrame | undefined): void {
    this.#pushed ??= [];
    if (!this.#pushed.pop()) this.#kept--;
    if (frame) this.#pushed.push(frame);
  }

  #seat(seat: number, role: string): number {
    const { seats } = this.state.flow;
    if (Number.isInteger(seat) && seat >= 0 && seat < seats) return seat;
    throw new RangeError(`${role} seat ${seat}, but the seats are 0 to ${seats - 1}.`);
  }
}

/** A copy of the list, since the effects may change the original. */
function piecesOf({ name, each }: Trigger, state: Position, event: Tagged): Ref[] {
  const listed = each?.(state, event);
  if (Array.isArray(listed) && listed.every(isRef)) return [...listed];
  throw new TypeError(
    `The each of the trigger "${name}" must return a list of pieces. For anything else, loop in its effect.`,
  );
}

function notA(call: string, kind: string): TypeError {
  return new TypeError(`${call} takes ${kind} first: what g.${kind.split(" ")[1]}(…) returned.`);
}

/** An event from the data that an effect gives. Only the event's own fields are taken from it, or copies of them. */
function eventOf({ name, keys, refs }: EventPart, data: object, isCopy: boolean): Tagged {
  const event: Tagged & Record<string, unknown> = { type: name };
  for (const key of keys) {
    const field = (data as Record<string, unknown>)[key];
    if (!isCopy) event[key] = field;
    else if (field !== undefined) event[key] = copyJson(field);
  }
  refs.trim(event);
  return event;
}
