import { isContainer, type JsonSchema, schemasWithin } from "@turnlog/base";
import { z } from "zod";
import type { Game } from "../game.ts";

type Definition = z.core.$ZodTypes["_zod"]["def"];

const INEXACT = "The game checks more than JSON Schema can say, so it may refuse a value that fits here.";
const NOTES: readonly string[] = ["title", "description", "default", "examples", "id"];

/**
 * A game's schemas for programs in other languages. They accept all that the engine does, and nothing else except where
 * a `$comment` says so.
 */
export function jsonSchemasOf({ schemas }: Game): Record<keyof Game["schemas"], JsonSchema> {
  return {
    setup: publish(schemas.setup, true),
    command: publish(schemas.command, true),
    event: publish(schemas.event, false),
  };
}

/** In what a person may have typed, the engine refuses the unknown fields that zod would drop. */
function publish(schema: z.ZodType, isTyped: boolean): JsonSchema {
  const intersections = [...schemasWithin(schema)].filter(({ _zod }) => _zod.def.type === "intersection");
  const intersected = new Set(intersections.flatMap((intersection) => [...schemasWithin(intersection)]));
  const published = z.toJSONSchema(schema, {
    io: "input",
    unrepresentable: "any",
    override({ zodSchema, jsonSchema }) {
      const { def } = zodSchema._zod;
      if (isTyped && def.type === "object" && !def.catchall && !intersected.has(zodSchema)) {
        jsonSchema.additionalProperties = false;
      }
      // zod lists a field with a `catch` as required, although it may be left out.
      if (def.type === "object")
        jsonSchema.required &&= jsonSchema.required.filter((key) => !def.shape[key]._zod.optin);
      loosen(def, jsonSchema);
    },
  });
  escapeReferences(published, Object.keys(published.$defs ?? {}));
  return published;
}

/** Takes out what zod wrote although it does not hold of the input, and marks what it could not write. */
function loosen(def: Definition, json: JsonSchema): void {
  const checks = (def.checks ?? []).map(({ _zod }) => _zod.def);
  const has = (kind: string): boolean => checks.some(({ check }) => check === kind);
  const hasFlags = checks.some((check) => "pattern" in check && /[ims]/.test(Object(check.pattern).flags ?? ""));
  const takesAnyType =
    def.type === "catch" ||
    ("coerce" in def && def.coerce) ||
    (def.type === "pipe" && def.in._zod.def.type === "transform");
  const isRewritten = has("overwrite") && checks.length > 1;
  if (takesAnyType) keepOnly(json, NOTES);
  else if (isRewritten) keepOnly(json, [...NOTES, "type"]);
  else if (hasFlags) keepOnly(json, [...NOTES, "type", "minLength", "maxLength"]);
  const isPiped = def.type === "pipe" && def.out._zod.def.type !== "transform";
  const isInexact = takesAnyType || isRewritten || hasFlags || isPiped || has("custom") || def.type === "custom";
  if (isInexact && def.type !== "catch") json.$comment = INEXACT;
}

function keepOnly(json: JsonSchema, keywords: readonly string[]): void {
  for (const keyword of Object.keys(json)) if (!keywords.includes(keyword)) delete json[keyword];
}

/** An id may hold characters that mean something else in a pointer or a URI. */
function escapeReferences(part: unknown, ids: readonly string[]): void {
  if (!isContainer(part)) return;
  const escaped = (id: string): string => id.replaceAll("~", "~0").replaceAll("/", "~1");
  const id = ids.find((known) => [known, escaped(known)].some((name) => part.$ref === `#/$defs/${name}`));
  if (id !== undefined) part.$ref = `#/$defs/${encodeURIComponent(escaped(id))}`;
  for (const inner of Object.values(part)) escapeReferences(inner, ids);
}
