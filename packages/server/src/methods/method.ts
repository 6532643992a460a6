import { describeProblem, validate, whyNotPlain } from "@turnlog/base";
import { type Viewer, z } from "@turnlog/engine";
import type { RequestContext } from "../matches/request-context.ts";
import { badParams } from "../rpc/errors.ts";

/** Runs a request. What it throws becomes the error in the reply. */
export type Method = (params: object, context: RequestContext) => object | Promise<object>;

/** A method whose parameters are checked before it runs. */
export function method<Params>(
  schema: z.ZodType<Params>,
  run: (params: Params, context: RequestContext) => object | Promise<object>,
): Method {
  return (params, context) => {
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
