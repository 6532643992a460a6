import type { z } from "zod";
import { sameJson } from "../json/compare.ts";
import { isContainer } from "../json/path.ts";
import type { Alteration } from "./alteration.ts";
import { type Validated, validate } from "./validate.ts";

// Matches and records keep a setup or a command as the rules got it. Parsing that again may transform it twice, so they
// also keep the input wherever it would.

/** Whether parsing a parsed value gives the same value, so that its input need not be kept. */
export function parsesToItself(schema: z.ZodType, parsed: unknown): boolean {
  try {
    const again = validate(schema, parsed);
    return again.ok && sameJson(again.value, parsed);
  } catch {
    // A transform need not expect its own result.
    return false;
  }
}

/** Holds a stored value to today's schema without transforming it again. It does get the defaults of new fields. */
export function validateStored<T>(schema: z.ZodType<T>, alteration: Alteration, stored: unknown): Validated<T>;
export function validateStored(schema: z.ZodType, alteration: Alteration, stored: unknown): Validated<unknown> {
  if (alteration !== "transforms") return validate(schema, stored);
  try {
    const again = validate(schema, stored);
    if (again.ok) return { ok: true, value: withAbsentFields(stored, again.value) };
  } catch {
    // As above.
  }
  // A schema says what goes into a transform, not what comes out, so it cannot refuse this.
  return { ok: true, value: stored };
}

function withAbsentFields(stored: unknown, parsed: unknown): unknown {
  if (!isContainer(stored) || !isContainer(parsed) || Array.isArray(stored) || Array.isArray(parsed)) return stored;
  const kept = Object.entries(stored).map(([key, field]) => [key, withAbsentFields(field, parsed[key])]);
  return { ...parsed, ...Object.fromEntries(kept) };
}
