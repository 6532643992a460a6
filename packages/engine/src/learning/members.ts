import { copy, isContainer } from "@turnlog/base";
import type { Game } from "../game.ts";
import type { Tagged } from "../rules.ts";
import { ActionTable } from "./action-table.ts";

import type { ComposedActions, RewardedStep } from "./contract.ts";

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
