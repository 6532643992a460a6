import { z } from "zod";
import type { Game } from "./game.ts";

type JsonSchema = z.core.JSONSchema.JSONSchema;

/** A game's schemas as JSON Schema, for programs in other languages. What JSON Schema cannot say is left open. */
export function jsonSchemasOf({ schemas }: Game): Record<keyof Game["schemas"], JsonSchema> {
  const convert = (schema: z.ZodType): JsonSchema => z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
  return { setup: convert(schemas.setup), command: convert(schemas.command), event: convert(schemas.event) };
}
