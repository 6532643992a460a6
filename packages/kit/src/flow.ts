import type { Outcome, Tagged } from "@turnlog/engine";

/** What the kit keeps in `state.flow`, as rules see it. */
export interface Flow<Phase> {
  /** How many seats there are. */
  readonly seats: number;
  /** The seat whose turn it is. */
  readonly seat: number;
  /** Counts from 1. */
  readonly turn: number;
  readonly phase: Phase;
  /** `null` until the match has ended. After an `emit`, a trigger may have ended it. */
  readonly outcome: Outcome | null;
}

/** A decision or a task that is pending. Records store it, so renaming one or its arguments needs an `upgrade`. */
export interface Frame {
  name: string;
  /** The seat that queued it. */
  by: number;
  /** The seats that have yet to answer. */
  waiting: number[];
  args: object;
  /** Of a simultaneous decision: the answers so far, each `null` to the other seats. */
  answers?: { player: number; answer: object | null }[];
}

/** All of `state.flow`. Rules do not see `pending`, which is brought up to date only when a step ends. */
export interface FullFlow<Phase> extends Flow<Phase> {
  /** A stack: the last frame is the open question. */
  readonly pending: Frame[];
}

/** The kit's own events. `flow.pending` keeps the lowest `keep` frames, and pushes others on them. */
export type FlowEvent<Phase> =
  | { type: "flow.turn"; seat: number; turn: number }
  | { type: "flow.phase"; phase: Phase }
  | { type: "flow.end"; outcome: Outcome }
  | { type: "flow.pending"; keep: number; push: Frame[] }
  | { type: "flow.sighted" | "flow.lost"; list: string; piece: { id: string; owner: number } };

/** A viewer from whom things are hidden. */
export type Onlooker = number | "public";

/** What the kit notes in an event's `flow`. Records keep it, and a game with secrets shows it to no seat. */
export interface EventFlow {
  /** In fog, those who are shown the event. */
  readonly seenBy?: readonly Onlooker[];
  /** For a `Ref.nullable()` field, those of them to whom it is `null`. */
  readonly nullTo?: Readonly<Record<string, readonly Onlooker[]>>;
  /** The trigger that emitted it, and the index in the step of the event that set the trigger off. */
  readonly cause?: { readonly trigger: string; readonly event: number };
}

export type KitEvent = Tagged & { readonly flow?: EventFlow };

/** A piece enters or leaves the views of those who are shown this event. It is as they see it. */
export type Sighting = Extract<FlowEvent<string>, { list: string }> & KitEvent;

/** Any game's state or view, of which the kit knows only its own part. */
export interface State {
  readonly flow: { -readonly [Key in keyof FullFlow<string>]: FullFlow<string>[Key] };
}

/** As `State`, for what only reads it. */
export interface Position {
  readonly flow: Flow<string> & { readonly pending: readonly PendingFrame[] };
}

export interface PendingFrame {
  readonly name: string;
  readonly by: number;
  readonly waiting: readonly number[];
  readonly args: object;
  readonly answers?: readonly { readonly player: number; readonly answer: object | null }[];
}

export const FLOW_PREFIX = "flow.";

export function isFlowEvent(event: Tagged): event is FlowEvent<string> {
  const { type } = event;
  const isOfTurns = type === "flow.turn" || type === "flow.pending" || type === "flow.phase" || type === "flow.end";
  return isOfTurns || isSighting(event);
}

export function isSighting(event: Tagged): event is Sighting {
  return event.type === "flow.sighted" || event.type === "flow.lost";
}

export function reduceFlow({ flow }: State, event: FlowEvent<string>): undefined {
  switch (event.type) {
    case "flow.turn":
      flow.seat = event.seat;
      flow.turn = event.turn;
      break;
    case "flow.phase":
      flow.phase = event.phase;
      break;
    case "flow.end":
      flow.outcome = event.outcome;
      flow.pending = [];
      break;
    case "flow.pending":
      while (flow.pending.length > event.keep) flow.pending.pop();
      for (const frame of event.push) flow.pending.push(frame);
      break;
  }
}

/** Whether a state is that of a game on the kit. */
export function isKitState(state: object): state is Position {
  const flow = "flow" in state ? state.flow : undefined;
  return (
    typeof flow === "object" && flow !== null && "seats" in flow && "pending" in flow && Array.isArray(flow.pending)
  );
}

export function openQuestion({ flow: { pending } }: Position): PendingFrame | undefined {
  return pending.length > 0 ? pending[pending.length - 1] : undefined;
}

export function activeSeats(state: Position): readonly number[] {
  const question = openQuestion(state);
  if (!question) return [state.flow.seat];
  return question.answers || question.waiting.length === 1 ? question.waiting : [question.waiting[0]];
}

export function seatsAround({ flow }: Position, first: number = flow.seat): number[] {
  const order = [];
  for (let offset = 0; offset < flow.seats; offset++) order.push((first + offset) % flow.seats);
  return order;
}
