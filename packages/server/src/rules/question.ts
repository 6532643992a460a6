import type { Numbering } from "@turnlog/table";
import type { Change, Terms } from "../matches/commit.ts";
import type { Catalogue } from "./catalogue.ts";
import type { Replica } from "./replica.ts";

/** Something that only a game's rules can tell. Its parameters and its result are JSON, and it may be asked again. */
export interface Question<Params = never, Result = unknown> {
  readonly name: string;
  answer(params: Params, catalogue: Catalogue, replica: Replica | undefined): Result | Promise<Result>;
}

export interface Answer<Result = unknown> {
  readonly result: Result;
  /** What the question has done to the worker's copy of the match. It counts only if the server commits it. */
  readonly change?: Change;
  /** The last change that the worker had been given. */
  readonly base?: Change;
}

/** A question on its way to a worker. */
export interface Job {
  readonly question: string;
  readonly params: unknown;
  readonly match?: {
    readonly id: string;
    /** With these the worker has no copy of the match. */
    readonly terms?: Terms;
    /** Those that its copy lacks. */
    readonly changes: readonly Change[];
    readonly checkedUnder: string | undefined;
  };
}

/** What a tool adds to the workers, as the default export of a module. */
export interface Extension {
  readonly questions: readonly Question[];
  /** More fields for each `update`. `from` is the last step that the subscriber already has. */
  extendUpdate(replica: Replica, seen: Numbering, catalogue: Catalogue): object;
}

/** A question about the games. */
export function gameQuestion<Params, Result>(
  name: string,
  answer: (params: Params, catalogue: Catalogue) => Result,
): Question<Params, Result> {
  return { name, answer };
}

/** A question about one match. */
export function matchQuestion<Params, Result>(
  name: string,
  answer: (replica: Replica, params: Params, catalogue: Catalogue) => Result | Promise<Result>,
): Question<Params, Result> {
  return {
    name,
    answer(params, catalogue, replica) {
      if (!replica) throw new TypeError(`The question "${name}" needs a match.`);
      return answer(replica, params, catalogue);
    },
  };
}
