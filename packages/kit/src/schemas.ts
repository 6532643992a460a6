import { DefinitionError, type Tagged, z } from "@turnlog/engine";
import type { Catalog } from "./catalog.ts";
import type { ActionPart, Answer } from "./parts.ts";
import { mark } from "./secrets/marks.ts";
import type { Shape } from "./types/shape.ts";

/** The schemas that follow from a game's parts. */
export interface Schemas {
  readonly state: z.ZodType;
  readonly command: z.ZodType<Answer>;
  /** Each event's, by its type, with the kit's own. */
  readonly events: ReadonlyMap<string, z.ZodObject>;
  readonly event: z.ZodType<Tagged>;
}

// Not the `Seat` that authors use, of which a game may make a secret.
const seat = z.int().min(0);
const outcome = z.strictObject({ winners: z.array(seat), scores: z.array(z.number()).optional() });
const viewers = z.array(z.union([seat, z.literal("public")]));
const eventFlow = z.strictObject({
  seenBy: viewers.optional(),
  nullTo: z.record(z.string(), viewers).optional(),
  cause: z.strictObject({ trigger: z.string(), event: z.int() }).optional(),
});
// The piece is as its witnesses see it, so it needs no marks.
const sighting = { list: z.string(), piece: z.looseObject({ id: z.string(), owner: z.int() }) };

export function schemasOf(state: Shape, { phases, events, sendable, queueable, fogs, hasEventFlow }: Catalog): Schemas {
  const phase = z.enum(phases);
  const frames = z.array(unionBy("name", queueable.map(frameSchema)));
  const shapes = new Map([...events].map(([name, { fields }]) => [name, fields]));
  shapes.set("flow.turn", { seat, turn: z.int() });
  shapes.set("flow.end", { outcome });
  // A game's schema leaves out what it cannot emit, or `check` would report that as never seen.
  if (phases.length > 1) shapes.set("flow.phase", { phase });
  if (queueable.length > 0) shapes.set("flow.pending", { keep: z.int(), push: frames });
  if (fogs.length > 0) shapes.set("flow.sighted", sighting).set("flow.lost", sighting);
  for (const [name, fields] of hasEventFlow ? shapes : []) {
    if ("flow" in fields)
      throw new DefinitionError(`The event "${name}" has a field "flow", which the kit fills in. Rename it.`);
    shapes.set(name, { ...fields, flow: eventFlow.optional() });
  }
  const eventSchemas = new Map([...shapes].map(([name, fields]) => [name, tagged(name, fields)]));
  const flow = z.strictObject({
    seats: seat,
    seat,
    turn: z.int(),
    phase,
    pending: frames,
    outcome: outcome.nullable(),
  });
  const commands = sendable.map(({ name, fields }) => tagged(name, fields));
  return {
    state: z.strictObject({ ...state, flow }),
    command: unionBy("type", commands),
    events: eventSchemas,
    event: unionBy("type", [...eventSchemas.values()]),
  };
}

function frameSchema({ name, args, fields, isSimultaneous }: ActionPart): z.ZodObject {
  const answer = mark(z.strictObject(fields).nullable(), { kind: "sealed", to: ["player"] });
  const answers = isSimultaneous && { answers: z.array(z.strictObject({ player: seat, answer })) };
  const shape = { name: z.literal(name), by: seat, waiting: z.array(seat), args: z.strictObject(args), ...answers };
  return mark(z.strictObject(shape), { kind: "frame" });
}

function tagged(type: string, fields: Shape): z.ZodObject {
  return z.strictObject({ type: z.literal(type), ...fields });
}

function unionBy<Value>(key: string, options: readonly z.ZodObject[]): z.ZodType<Value>;
function unionBy(key: string, [first, ...others]: readonly z.ZodObject[]): z.ZodType {
  return first ? z.discriminatedUnion(key, [first, ...others]) : z.never();
}
