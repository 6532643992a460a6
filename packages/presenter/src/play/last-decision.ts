import { sameJson } from "@turnlog/base";
import type { Match, Step } from "@turnlog/engine";

/** The step that an undo takes back: the last that one of these seats chose. In real time, idling is no choice. */
export function lastDecisionOf({ game, steps }: Match, people: readonly number[]): Step | undefined {
  const clock = game.controls?.clock;
  const isPersons = ({ player }: Step): boolean => people.includes(player);
  const isIdle = ({ command }: Step): boolean => Boolean(clock?.realTime) && sameJson(command, clock?.command);
  return steps.findLast((step) => isPersons(step) && !isIdle(step)) ?? steps.findLast(isPersons);
}
