import type { Outcome, Transition } from "../rules.ts";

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
