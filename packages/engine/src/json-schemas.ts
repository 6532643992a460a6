import { z } from "zod";
import type { Game } from "./game.ts";

type JsonSchema = z.core.JSONSchema.JSONSchema;

/** A game's schemas as JSON Schema, for programs in other languages. What JSON Schema cannot say is left open. */
export function jsonSchemasOf({ schemas }: Game): Record<keyof Game["schemas"], JsonSchema> {
  return {
    setup: jsonSchemaOf(schemas.setup),
    command: jsonSchemaOf(schemas.command),
    event: jsonSchemaOf(schemas.event),
  };
}

/** What a schema accepts, as JSON Schema. */
export function jsonSchemaOf(schema: z.ZodType): JsonSchema {
  return z.toJSONSchema(schema, { io: "input", unrepresentable: "any" });
}
