import {
  distinctBy,
  enumerate,
  formatPath,
  formsOf,
  jsonSchemaOf,
  NotEnumerableError,
  SchemaSampler,
  suggest,
} from "@turnlog/base";
import { createRandom, DefinitionError, z } from "@turnlog/engine";
import type { Reducer } from "./reducer.ts";
import type { BoardgameIOOptions } from "./types.ts";

/** Each candidate is run at every step, so a schema with more values than this is sampled. */
const MAX_CANDIDATES = 5000;
const SAMPLES = 200;

/** What is known of the arguments of one type of command. */
export interface Arguments {
  readonly schema: z.ZodType;
  /** The lists to try in every position. */
  readonly candidates: readonly (readonly unknown[])[];
  /** Whether the candidates are all that the schema allows or only some, or there is no schema and so no candidate. */
  readonly listing: "all" | "some" | "hinted";
}

export const HINTED: Arguments = { schema: z.array(z.unknown()).prefault([]), candidates: [], listing: "hinted" };

/** The arguments of each move, and of each event that `moves` names. Throws if nothing says what a move takes. */
export function argumentsOf(reducer: Reducer, { moves = {}, legal }: BoardgameIOOptions): Map<string, Arguments> {
  const known = [...reducer.moveNames, ...reducer.events.keys()];
  const unknown = Object.keys(moves).find((type) => !known.includes(type));
  if (unknown)
    throw new DefinitionError(`The game has no move "${unknown}". ${suggest(unknown, known, "moves and events")}`);
  const missing = reducer.moveNames.filter((type) => !Object.hasOwn(moves, type));
  if (missing.length > 0 && !legal) throw new DefinitionError(whatToWrite(missing));
  const given = Object.entries(moves).flatMap(([type, schema]) =>
    schema === false ? [] : [[type, fromSchema(type, schema)] as const],
  );
  return new Map([...given, ...missing.map((type) => [type, HINTED] as const)]);
}

function whatToWrite(missing: readonly string[]): string {
  const fields = missing.map((type) => `${formatPath([type])}: z.tuple([/* its arguments */])`).join(", ");
  return (
    `The game has no ai.enumerate, so fromBoardgameIO needs a schema for each move's arguments: { moves: { ${fields} } }. ` +
    "For example, z.tuple([z.int().min(0).max(8)]) is one number, and z.tuple([]) is no argument. " +
    "Or list the moves yourself: { legal: (G, ctx, playerID) => [{ move, args }] }."
  );
}

function fromSchema(type: string, given: z.ZodType): Arguments {
  const root = given instanceof z.ZodType ? jsonSchemaOf(given) : {};
  const forms = formsOf(root);
  if (!forms.every((form) => form.type === "array")) {
    throw new DefinitionError(
      `moves.${type} must be a zod 4 schema of a list of arguments, such as z.tuple([z.int().min(0).max(8)]).`,
    );
  }
  const fits = (args: unknown): args is unknown[] => given.safeParse(args).success;
  const schema = fits([]) ? given.prefault([]) : given;
  // The last arguments may be optional.
  const withShorter = (args: unknown[]): unknown[][] => [...args.map((_, end) => args.slice(0, end)), args];
  const listing = (lists: readonly unknown[], isWhole: boolean): Arguments => {
    const candidates = distinctBy(lists.filter(Array.isArray).flatMap(withShorter)).filter(fits);
    return { schema, candidates, listing: isWhole ? "all" : "some" };
  };
  try {
    const hasRest = forms.some((form) => form.prefixItems && form.items);
    return listing(enumerate(root, root, MAX_CANDIDATES), !hasRest);
  } catch (error) {
    if (!(error instanceof NotEnumerableError)) throw error;
    const sampler = new SchemaSampler(root, "command", createRandom(type));
    const samples = Array.from({ length: SAMPLES }, () => sampler.sample(root));
    return listing(samples, false);
  }
}
