import { describeProblem, InputError, messageOf, validate, whyNotPlain } from "@turnlog/base";
import { z } from "@turnlog/engine";

/** Raised only for a change that an older client could not follow. */
export const PROTOCOL = 1;

const Text = z.string().min(1).max(4096);
const Index = z.int().min(0);
const request = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  z.strictObject({ type: z.literal(type), copy: Index.optional(), ...shape });

const EnvRequest = z.discriminatedUnion("type", [
  request("open", {
    game: Text,
    setup: z.unknown().optional(),
    envs: z.int().optional(),
    opponents: z.union([Text, z.array(Text.nullable()).max(1024)]).optional(),
    seat: z.union([Index, z.literal("random")]).optional(),
    everySeat: z.boolean().optional(),
    maxSteps: z.int().optional(),
    illegal: z.enum(["lose", "throw"]).optional(),
    illegalReward: z.number().optional(),
    autoReset: z.enum(["same-step", "next-step", "never"]).optional(),
  }),
  request("reset", { seeds: z.array(Text.nullable()).optional(), only: z.array(Index).optional() }),
  request("step", {}),
  request("answer", {}),
  request("copy", { release: z.array(Index).optional() }),
  request("actions", {}),
  request("render", { env: Index, viewer: z.union([Index, z.enum(["public", "all"])]) }),
  request("save", { env: Index, which: z.enum(["current", "finished"]), file: Text, force: z.boolean().optional() }),
  request("decide", {
    player: Index,
    view: z.union([z.looseObject({}), z.array(z.unknown())]),
    legal: z.array(z.looseObject({ type: z.string() })).min(1),
  }),
]);

/** Nearly every request is this one, which is spared the schema. */
const STEP = '{"type":"step"}';

export type EnvRequest = z.infer<typeof EnvRequest>;
export type RequestOf<Type extends EnvRequest["type"]> = Extract<EnvRequest, { type: Type }>;

/** Throws an `InputError` that names the field at fault. */
export function parseRequest(json: Buffer): EnvRequest {
  const text = json.toString();
  if (text === STEP) return { type: "step" };
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    throw new InputError(`Bad request: it is not JSON. ${messageOf(error)}`);
  }
  const notPlain = whyNotPlain(value, "request");
  if (notPlain) throw new InputError(`Bad request: ${notPlain}`);
  const parsed = validate(EnvRequest, value);
  if (parsed.ok) return parsed.value;
  throw new InputError(`Bad request: ${describeProblem(parsed.problem)}`);
}
