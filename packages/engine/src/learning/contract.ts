import type { DeepReadonly } from "@turnlog/base";
import type { Outcome, Tagged, Teams, Transition } from "../rules.ts";
import { worthOf } from "../worth.ts";

/** An action space in which a command may take several actions, such as one for each card of a set. */
export interface ComposedActions<State = object, Command = Tagged> {
  /** Each action in words. An action is an index in this list. */
  readonly names: readonly string[];
  /**
   * The command that the actions `taken` make, or else the actions that may come next: exactly those that lead to a
   * command which the rules accept. It may depend on nothing that the seat cannot see.
   */
  next(state: DeepReadonly<State>, player: number, taken: readonly number[]): Command | number[];
  /** The actions that make a legal command. */
  actionsOf(state: DeepReadonly<State>, player: number, command: DeepReadonly<Command>): readonly number[];
}

/** A step as `reward` sees it. */
export interface RewardedStep<State, Command, Event> extends Transition<State, Command, Event> {
  /** The result, if this step ended the game. */
  readonly outcome: Outcome | undefined;
  /** The sides, as lists of seats. */
  readonly teams: Teams;
}

/** A `reward`, or a part of one: 1 for a win, -1 for a loss, and 0 for a draw and before the end. */
export function outcomeReward(
  step: Pick<RewardedStep<object, Tagged, Tagged>, "outcome" | "teams">,
  player: number,
): number {
  return step.outcome ? worthOf(step, step.outcome, player).payoff : 0;
}
