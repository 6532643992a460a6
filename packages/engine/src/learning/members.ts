import { copy, type DeepReadonly, isContainer } from "@turnlog/base";
import type { Game } from "../game.ts";
import type { Outcome, Tagged, Transition } from "../rules.ts";
import { ActionTable } from "./action-table.ts";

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

/** A step as `reward` sees it. */
export interface RewardedStep<State, Command, Event> extends Transition<State, Command, Event> {
  /** The result, if this step ended the game. */
  readonly outcome: Outcome | undefined;
}

/** A `reward`, or a part of one: 1 for a win, -1 when others have won, and 0 for a draw and before the end. */
export function outcomeReward({ outcome }: { readonly outcome: Outcome | undefined }, player: number): number {
  if (!outcome || outcome.winners.length === 0) return 0;
  return outcome.winners.includes(player) ? 1 : -1;
}

/** The actions that a game declares for a parsed setup, if it does. Throws if they are of neither kind. */
export function actionSpaceOf(game: Game, setup: unknown): ActionTable | ComposedActions | undefined {
  if (!game.actionSpace) return undefined;
  const space = game.actionSpace(copy(setup));
  if (Array.isArray(space) && space.length > 0) return new ActionTable(game, space);
  if (isComposed(space)) return space;
  throw new TypeError("actionSpace must return a list of at least one command, or { names, next, actionsOf }");
}

/** What a game's `reward` gives a seat for a step. Throws unless that is a finite number. */
export function rewardOf(game: Game, step: RewardedStep<object, Tagged, Tagged>, player: number): number {
  const reward = game.reward?.(step, player);
  if (typeof reward === "number" && Number.isFinite(reward)) return reward;
  throw new TypeError(`reward gives ${reward} for seat ${player}, not a finite number`);
}

function isComposed(space: unknown): space is ComposedActions {
  if (!isContainer(space) || !Array.isArray(space.names) || space.names.length === 0) return false;
  return typeof space.next === "function" && typeof space.actionsOf === "function";
}
