import { z } from "zod";
import { sameJson } from "../json/compare.ts";
import { formatPath, isContainer, valueAt } from "../json/path.ts";
import { suggest } from "../text/suggest.ts";
import { safeParse } from "./safe-parse.ts";

/** What is wrong with a value, and where in it. */
export interface Problem {
  readonly path: readonly PropertyKey[];
  readonly reason: string;
}

export type Validated<T> = { readonly ok: true; readonly value: T } | { readonly ok: false; readonly problem: Problem };

/** Parses plain JSON that a person may have typed. A field that the schema would silently drop is a problem too. */
export function validate<T>(schema: z.ZodType<T>, input: unknown): Validated<T> {
  const parsed = safeParse(schema, input);
  if (parsed.success && sameJson(parsed.data, input)) return { ok: true, value: parsed.data };
  // A misspelt field comes first, since it also explains why the field that was meant is missing.
  const unknown = findUnknownField(schema, input, []);
  if (unknown) return { ok: false, problem: unknown };
  return parsed.success ? { ok: true, value: parsed.data } : { ok: false, problem: firstProblem(parsed.error, input) };
}

/** A problem as one line: "units[0].x: expected a number". */
export function describeProblem({ path, reason }: Problem): string {
  return path.length > 0 ? `${formatPath(path)}: ${reason}` : reason;
}

/** The first thing that a schema found wrong with `input`, in plain words. */
export function firstProblem(error: z.ZodError, input: unknown): Problem {
  return explain(error.issues[0], [], input);
}

function explain(issue: z.core.$ZodIssue, base: readonly PropertyKey[], input: unknown): Problem {
  const path = [...base, ...issue.path];
  const value = valueAt(
    input,
    path.map((key) => (typeof key === "number" ? key : String(key))),
  );
  if (issue.code === "invalid_union" && issue.errors.length > 0) {
    // The alternative that the value got furthest into is the one that was meant.
    const fit = ([first]: z.core.$ZodIssue[]): number =>
      first.path.length * 2 + Number(first.code !== "invalid_type" && !isContainer(value));
    const [meant] = issue.errors.reduce((best, next) => (fit(next) > fit(best) ? next : best));
    return explain(meant, path, input);
  }
  const allowed = allowedValues(issue);
  if (value === undefined && issue.code !== "custom") {
    return { path, reason: allowed ? `missing; it is one of ${allowed.join(", ")}` : "missing" };
  }
  if (typeof value === "string" && allowed?.includes(value)) {
    return { path, reason: `expected ${value} without quotes` };
  }
  if (allowed && typeof value === "string") {
    return {
      path,
      reason: `${JSON.stringify(value.slice(0, 80))} is not known. ${suggest(value, allowed, "choices")}`,
    };
  }
  const reason = issue.message
    .replace(/^Invalid input: /, "")
    .replace(/^Too/, "too")
    .replace("expected int, received number", "expected a whole number")
    .replace(
      /expected \w+ to (be|have) ([<>])=/,
      (_, verb, sign) => `it must ${verb} at ${sign === "<" ? "most" : "least"} `,
    );
  return { path, reason };
}

function allowedValues(issue: z.core.$ZodIssue): string[] | undefined {
  if (issue.code === "invalid_value") return issue.values.map(String);
  if (issue.code === "invalid_union" && "options" in issue && Array.isArray(issue.options)) {
    return issue.options.map(String);
  }
}

function findUnknownField(schema: z.core.$ZodType, value: unknown, path: readonly PropertyKey[]): Problem | undefined {
  if (!isContainer(value)) return undefined;
  const { def } = (schema as z.core.$ZodTypes)._zod;
  if ("innerType" in def) return findUnknownField(def.innerType, value, path);
  if (def.type === "pipe") return findUnknownField(def.in, value, path);
  if (def.type === "lazy") return findUnknownField(def.getter(), value, path);
  if (def.type === "union") return findInUnion(def, value, path);
  if (Array.isArray(value) !== (def.type === "array" || def.type === "tuple")) return undefined;
  for (const [key, part] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
    if (part === undefined) continue;
    const partSchema = schemaOfPart(def, key);
    if (!partSchema && def.type === "object") {
      return {
        path: [...path, key],
        reason: `no such field. ${suggest(String(key), Object.keys(def.shape), "fields")}`,
      };
    }
    const problem = partSchema && findUnknownField(partSchema, part, [...path, key]);
    if (problem) return problem;
  }
}

function schemaOfPart(def: z.core.$ZodTypes["_zod"]["def"], key: string | number): z.core.$ZodType | undefined {
  if (def.type === "array") return def.element;
  if (def.type === "tuple") return def.items[Number(key)] ?? def.rest ?? undefined;
  if (def.type === "record") return def.valueType;
  if (def.type !== "object") return undefined;
  if (Object.hasOwn(def.shape, key)) return def.shape[key];
  return def.catchall?._zod.def.type === "never" ? undefined : def.catchall;
}

function findInUnion(
  def: z.core.$ZodUnionDef,
  value: Record<string, unknown>,
  path: readonly PropertyKey[],
): Problem | undefined {
  const tag = "discriminator" in def ? String(def.discriminator) : undefined;
  if (tag !== undefined && value[tag] === undefined) {
    const misspelt = Object.keys(value).find((key) => key.toLowerCase() === tag.toLowerCase());
    return misspelt ? { path: [...path, misspelt], reason: `no such field. Did you mean "${tag}"?` } : undefined;
  }
  const fits = (option: z.core.$ZodType): boolean =>
    tag === undefined
      ? z.safeParse(option, value).success
      : [...(option._zod.propValues?.[tag] ?? [])].some((known) => known === value[tag]);
  const meant = def.options.find(fits);
  if (meant || tag !== undefined) return meant && findUnknownField(meant, value, path);
  const objects = def.options.filter((option) => option._zod.def.type === "object");
  return objects.length === 1 ? findUnknownField(objects[0], value, path) : undefined;
}
