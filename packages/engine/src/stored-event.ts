import { copy, describeProblem, firstProblem, isContainer, safeParse, valueAt } from "@turnlog/base";
import type { Game } from "./game.ts";

/**
 * What the event schema finds wrong with a stored event, if anything. JSON drops a field that was `undefined`, and a
 * schema may require such a field to be there, so each one that is missing is tried as `undefined`.
 */
export function whyStoredEventDoesNotFit(game: Game, stored: object): string | undefined {
  for (let event = stored; ; ) {
    const { error } = safeParse(game.schemas.event, event);
    if (!error) return undefined;
    const problem = firstProblem(error, event);
    const path = problem.path.map(String);
    const key = path.pop();
    if (event === stored) event = copy<object>(stored);
    const holder = valueAt(event, path);
    if (key === undefined || !isContainer(holder) || key in holder) return describeProblem(problem);
    holder[key] = undefined;
  }
}
