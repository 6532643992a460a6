import type { Game } from "./game.ts";
import { safeParse } from "./input/safe-parse.ts";
import { describeProblem, firstProblem } from "./input/validate.ts";
import { copy } from "./json/copy.ts";
import { isContainer, valueAt } from "./json/path.ts";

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
    event = copy<object>(event);
    const holder = valueAt(event, path);
    if (key === undefined || !isContainer(holder) || key in holder) return describeProblem(problem);
    holder[key] = undefined;
  }
}
