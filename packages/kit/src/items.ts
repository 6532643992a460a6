import { DefinitionError, type z } from "@turnlog/engine";

const CONTAINERS = ["object", "array", "tuple", "record"];

/** Items are told apart with `===`, which would take two equal objects for different ones. */
export function assertItem(call: string, schema: z.core.$ZodType): void {
  const { def } = (schema as z.core.$ZodTypes)?._zod ?? {};
  if (!def) throw new DefinitionError(`${call} takes a schema, such as z.enum(["J", "Q", "K"]).`);
  const kinds = def.type === "union" ? def.options.map((option) => option._zod.def.type) : [def.type];
  if (!kinds.some((kind) => CONTAINERS.includes(kind))) return;
  const advice = 'Give each thing a name or a number, such as "QH", and look its properties up in a table.';
  throw new DefinitionError(`${call} takes a schema of texts, numbers or booleans. ${advice}`);
}
