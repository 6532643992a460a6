import { type Choice, DefinitionError, type Refusal, type Tagged, z } from "@turnlog/engine";
import { kindOf } from "./choices/fields.ts";
import { FLOW_PREFIX, type Position, type State } from "./flow.ts";
import { RefFields } from "./pieces/ref-fields.ts";
import type { Shape } from "./types/shape.ts";

// A game's parts with their types erased. `Rules` has checked the author's functions against each other.

/** A command or an answer, with its fields. */
export type Answer = Tagged & Readonly<Record<string, unknown>>;

export interface EventDefinition {
  readonly fields?: Shape;
  reduce?(state: State, event: Tagged): undefined;
  text?(event: Tagged, view: Position): string | undefined;
}

export interface EventPart extends EventDefinition {
  readonly kind: "event";
  readonly name: string;
  readonly fields: Shape;
  /** The names of its fields. */
  readonly keys: readonly string[];
  readonly refs: RefFields;
}

export interface ActionDefinition {
  readonly fields?: Shape;
  readonly args?: Shape;
  readonly phase?: string | readonly string[];
  readonly anytime?: boolean;
  readonly prompt?: string | { word(view: Position, player: number, args: object): string }["word"];
  readonly limit?: number;
  when?(state: Position, player: number, args: object): boolean;
  options?(state: Position, player: number, args: object): Readonly<Record<string, unknown>> | readonly object[];
  examples?(state: Position, player: number, args: object): readonly object[];
  refuse?(state: Position, answer: Answer, player: number, args: object): Refusal | undefined;
  label?(answer: Answer, view: Position): string;
  effect(ctx: object, input: object, args?: object): void;
}

/** A part with an effect: a command, a decision or a task. */
export interface ActionPart extends Omit<ActionDefinition, "phase"> {
  readonly kind: "command" | "decision" | "task";
  readonly name: string;
  readonly isSimultaneous: boolean;
  readonly fields: Shape;
  readonly args: Shape;
  /** Among its `args`. */
  readonly refs: RefFields;
  /** The names of `fields`, and the kind of each. */
  readonly keys: readonly string[];
  readonly kinds: readonly Choice["kind"][];
  /** Whether a field is a set, an order or an amount, whose values may be too many to list. */
  readonly isUnlisted: boolean;
  readonly phases: readonly string[] | undefined;
  readonly limit: number;
}

const DEFAULT_LIMIT = 500;
const ASKING = ["fields", "options", "when", "refuse", "examples", "label", "prompt", "limit", "effect"];
const MEMBERS = {
  event: ["fields", "reduce", "text"],
  command: [...ASKING, "phase", "anytime"],
  decision: [...ASKING, "args"],
  simultaneous: [...ASKING, "args"],
  task: ["args", "effect"],
  trigger: ["on", "each", "effect"],
  fog: ["prepare", "visibleTo", "guess", "text"],
};

export function eventPart(name: string, definition: EventDefinition): EventPart {
  assertDefinition("event", name, definition);
  const { fields = {}, reduce, text } = definition;
  return { kind: "event", name, fields, reduce, text, keys: Object.keys(fields), refs: new RefFields(name, fields) };
}

export function actionPart(
  sort: ActionPart["kind"] | "simultaneous",
  name: string,
  definition: ActionDefinition,
): ActionPart {
  assertDefinition(sort, name, definition);
  const { fields = {}, args = {}, phase, limit = DEFAULT_LIMIT } = definition;
  const { anytime, prompt, when, options = yesOrNo(fields), examples, refuse, label, effect } = definition;
  const [keys, kinds] = [Object.keys(fields), Object.values(fields).map(kindOf)];
  const fail = (fault: string): DefinitionError => new DefinitionError(`The ${sort} "${name}" ${fault}`);
  if (typeof effect !== "function") throw fail("needs an effect: (ctx) => { … }.");
  if (keys.length > 0 && !options) throw fail(`has fields, so it needs options: () => ({ ${keys[0]}: … }).`);
  if (!(Number.isInteger(limit) && limit >= 1)) throw fail("needs its limit to be a whole number from 1.");
  // Every action has every member, so that the code that reads them sees one shape and stays fast.
  return {
    kind: sort === "simultaneous" ? "decision" : sort,
    name,
    isSimultaneous: sort === "simultaneous",
    fields,
    args,
    refs: new RefFields(name, args),
    keys,
    kinds,
    isUnlisted: kinds.some((kind) => kind !== "one"),
    phases: typeof phase === "string" ? [phase] : phase,
    ...{ limit, anytime, prompt, when, options, examples, refuse, label, effect },
  };
}

/** The options of a part whose fields are all booleans, which need none. */
function yesOrNo(fields: Shape): ActionDefinition["options"] {
  const keys = Object.keys(fields);
  if (keys.length === 0 || !keys.every((key) => fields[key] instanceof z.ZodBoolean)) return undefined;
  const options = Object.fromEntries(keys.map((key) => [key, [false, true]]));
  return () => options;
}

export function assertDefinition(sort: keyof typeof MEMBERS, name: string, definition: object): void {
  if (typeof name !== "string" || name === "" || typeof definition !== "object" || definition === null) {
    throw new DefinitionError(`Write g.${sort}("name", { … }), with a name and a definition.`);
  }
  const subject = `The ${sort} "${name}"`;
  if (name.startsWith(FLOW_PREFIX)) {
    throw new DefinitionError(`${subject} needs another name: those that begin with "${FLOW_PREFIX}" are the kit's.`);
  }
  const unknown = Object.keys(definition).find((member) => !MEMBERS[sort].includes(member));
  if (unknown) {
    throw new DefinitionError(
      `${subject} has an unknown member "${unknown}". It may have ${MEMBERS[sort].join(", ")}.`,
    );
  }
  for (const [member, value] of Object.entries(definition)) {
    if (Object.prototype.toString.call(value) !== "[object AsyncFunction]") continue;
    throw new DefinitionError(`${subject} has an async ${member}. To wait for a seat, use ctx.ask and ctx.later.`);
  }
  const { fields = {}, args = {} }: { fields?: Shape; args?: Shape } = definition;
  assertShape(`${subject} needs its fields`, fields);
  assertShape(`${subject} needs its args`, args);
  const reserved = (sort === "simultaneous" ? ["type", "player"] : ["type"]).find((key) => key in fields);
  if (reserved) throw new DefinitionError(`${subject} has a field "${reserved}", which the kit fills in. Rename it.`);
}

export function assertShape(need: string, shape: unknown): void {
  const isObject = typeof shape === "object" && shape !== null && !(shape instanceof z.ZodType);
  if (isObject && Object.values(shape).every((field) => field instanceof z.ZodType)) return;
  throw new DefinitionError(
    `${need} to be an object of schemas, such as { count: z.int() }, with no z.object around it.`,
  );
}
