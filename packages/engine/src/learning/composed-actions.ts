import type { DeepReadonly } from "@turnlog/base";
import type { Tagged } from "../rules.ts";

/** An action space in which a command may take several actions, such as one for each card of a set. */
export interface ComposedActions<State = object, Command = Tagged> {
  /** Each action in words. An action is an index in this list. */
  readonly names: readonly string[];
  /** They follow from the same declarations as `legal`, as the kit's do, so `check` spares itself the search. */
  readonly isDerived?: boolean;
  /**
   * The command that the actions `taken` make, or else the actions that may come next: exactly those that lead to a
   * command which the rules accept. It may depend on nothing that the seat cannot see.
   */
  next(state: DeepReadonly<State>, player: number, taken: readonly number[]): Command | number[];
  /** The actions that make a legal command. */
  actionsOf(state: DeepReadonly<State>, player: number, command: DeepReadonly<Command>): readonly number[];
}
