import type { DeepReadonly, Outcome, Random } from "@turnlog/engine";
import type { DecisionHandle, EventHandle, TaskHandle } from "./handles.ts";

/** A last argument that may be left out if it requires nothing. */
export type Payload<T> = Record<never, never> extends T ? [data?: DeepReadonly<T>] : [data: DeepReadonly<T>];

/**
 * What an effect works with. What it queues runs after it returns, in the order written and before anything older.
 * So it emits first and queues last; the other order throws.
 */
export interface EffectContext<State, Phase> {
  /** Live: it shows each event as soon as that is emitted. */
  readonly state: DeepReadonly<State>;
  /** `state` as it is now, without the pieces that `player` cannot see. Plan on this, and act on `state`. */
  readonly known: DeepReadonly<State>;
  /** The seat that sent the command or the answer. In a task or a simultaneous effect, the seat that queued it. */
  readonly player: number;
  /** The match's dice. */
  readonly random: Random;
  /** States a fact, reduces it into `state`, and runs its triggers, all before it returns. */
  emit<Data>(event: EventHandle<Data>, ...data: Payload<NoInfer<Data>>): void;
  /** Queues a question for a seat or several. A seat that has no legal answer is skipped. */
  ask<Args>(decision: DecisionHandle<Args>, seats: number | readonly number[], ...args: Payload<NoInfer<Args>>): void;
  /** Queues a task, to run when what was queued before it is done. */
  later<Args>(task: TaskHandle<Args>, ...args: Payload<NoInfer<Args>>): void;
  /** Every seat in turn order, from `first` (by default, the seat whose turn it is). */
  around(first?: number): number[];
  /** Gives the turn to a seat, by default the next. The phase stays. */
  nextTurn(seat?: number): void;
  /** Enters one of the game's `phases`. */
  setPhase(phase: Phase): void;
  /** Ends the match, and drops all pending work. The effect runs on, so return after it. */
  end(outcome: Outcome): void;
}
