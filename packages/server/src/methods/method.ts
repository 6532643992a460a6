import { describeProblem, validate, whyNotPlain } from "@turnlog/base";
import { MAX_NAME_LENGTH } from "@turnlog/client/internal";
import { type Viewer, z } from "@turnlog/engine";
import { MAX_TIME_LIMIT_MS } from "../limits.ts";
import type { RequestContext } from "../matches/request-context.ts";
import { badParams } from "../rpc/errors.ts";

/** A result that comes later, and does not hold up its match meanwhile. */
export class Deferred<T = object> {
  constructor(readonly promise: Promise<T>) {}
}

/**
 * Runs a request, in the turn of the match that its parameter `match` names. It gives the result, or the result's JSON
 * text. If another server changes the match first it is run again, so it must change nothing before it commits.
 */
export type Method = (params: object, context: RequestContext) => Promise<object | string>;

/** A method whose parameters are checked before it runs. */
export function method<Params>(
  schema: z.ZodType<Params>,
  run: (params: Params, context: RequestContext) => Promise<object | string>,
): Method {
  return async (params, context) => {
    if (Array.isArray(params) && params.length > 0) throw badParams("give them by name, in an object");
    const notPlain = whyNotPlain(params, "params");
    if (notPlain) throw badParams(notPlain);
    const checked = validate(schema, Array.isArray(params) ? {} : params);
    if (!checked.ok) throw badParams(describeProblem(checked.problem));
    return run(checked.value, context);
  };
}

export const Count = z.int().min(0);
export const OfMatch = z.strictObject({ match: z.string() });
export const OfViewer = OfMatch.extend({
  player: z
    .custom<Viewer>(
      (value) => typeof value === "number" || value === "public" || value === "all",
      'expected the number of a seat, "public" or "all"',
    )
    .optional(),
});
export const TimeLimitSchema = z.strictObject({
  turnMs: z.int().min(1).max(MAX_TIME_LIMIT_MS),
  bankMs: Count.max(MAX_TIME_LIMIT_MS).optional(),
});
export const OccupantSchema = z.discriminatedUnion("kind", [
  z.strictObject({ kind: z.enum(["me", "friend"]), name: z.string().max(MAX_NAME_LENGTH).optional() }),
  z.strictObject({ kind: z.literal("bot"), name: z.string() }),
]);
/** A secret that a browser or an app keeps, by which the server knows it again. */
export const Key = z.string().min(16).max(200);
