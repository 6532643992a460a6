import { z } from "zod";

/** A JSON Schema, as zod writes it. */
export type JsonSchema = z.core.JSONSchema.JSONSchema;

/** What may stand inside a JSON Schema: `true` allows anything, and `false` nothing. */
export type Subschema = JsonSchema | boolean | undefined;

const DEFINITIONS = "#/$defs/";

/** The shape that a schema takes in, as JSON Schema. What JSON Schema cannot say is left open. */
export function jsonSchemaOf(schema: z.ZodType): JsonSchema {
  return z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
}

/** What a `$ref` points to. An id may hold a "/", with or without the escape that JSON Pointer asks for. */
export function resolveReference(root: JsonSchema, reference: string): Subschema {
  if (reference === "#") return root;
  const name = reference.slice(DEFINITIONS.length);
  return root.$defs?.[name] ?? root.$defs?.[name.replaceAll("~1", "/").replaceAll("~0", "~")] ?? true;
}

/** The shapes that a part of `root` allows: its references are followed, and its unions and intersections taken apart. */
export function formsOf(root: JsonSchema, part: Subschema = root, within: readonly JsonSchema[] = []): JsonSchema[] {
  if (typeof part !== "object") return part ? [{}] : [];
  if (within.includes(part)) return [];
  const branches = part.$ref ? [resolveReference(root, part.$ref)] : (part.anyOf ?? part.oneOf ?? part.allOf);
  return branches?.flatMap((branch) => formsOf(root, branch, [...within, part])) ?? [part];
}

/** The values of a form, if it lists them. */
export function listedValues(form: JsonSchema): readonly (string | number | boolean | null)[] | undefined {
  return form.enum ?? (form.const === undefined ? undefined : [form.const]);
}

/** The values of `type` that one form of a command or an event names. */
export function typesOfForm(root: JsonSchema, form: JsonSchema): string[] {
  const tags = formsOf(root, form.properties?.type ?? false);
  return tags.flatMap((tag) => listedValues(tag) ?? []).filter((type) => typeof type === "string");
}

/** The values of `type` that a schema of commands or events names. */
export function typesOf(schema: z.ZodType): string[] {
  const root = jsonSchemaOf(schema);
  return [...new Set(formsOf(root).flatMap((form) => typesOfForm(root, form)))];
}
