import { formatPath, isContainer, type Path } from "./path.ts";

/** How deep a state, command, event or setup may nest. */
export const MAX_DEPTH = 100;

/** Whether a value is plain JSON, and so is the same after saving and loading. */
export function isPlain(value: unknown, depth = 0): boolean {
  if (typeof value !== "object") return isPlainPrimitive(value);
  if (value === null) return true;
  if (depth >= MAX_DEPTH) return false;
  // Primitives are tested here and not by another call, which halves the time of a walk.
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) {
      const item = value[index];
      if (!(typeof item === "object" ? isPlain(item, depth + 1) : isPlainPrimitive(item))) return false;
    }
    return true;
  }
  if (!isPlainObject(value)) return false;
  for (const key in value) {
    const field = value[key];
    if (!(typeof field === "object" ? isPlain(field, depth + 1) : field === undefined || isPlainPrimitive(field)))
      return false;
  }
  return true;
}

export function isPlainPrimitive(value: unknown): boolean {
  if (typeof value === "number") return Number.isFinite(value);
  return typeof value === "string" || typeof value === "boolean" || value === null;
}

export function isPlainObject(value: object): value is Record<string, unknown> {
  const prototype = Object.getPrototypeOf(value);
  // The last test admits the plain objects of another realm, such as a test runner's.
  return prototype === Object.prototype || prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** Says where and why a value is not plain JSON, as in "state.seen is a Set". `name` is what to call its root. */
export function whyNotPlain(value: unknown, name: string): string | undefined {
  return isPlain(value) ? undefined : explain(value, [name], []);
}

/** A value that had to be plain JSON is not. */
export class NotPlainError extends TypeError {
  constructor(readonly reason: string) {
    super(`${reason}. Only plain JSON can be recorded.`);
  }
}

/** Throws unless a value is plain JSON. */
export function assertPlain(value: unknown, name: string): void {
  const reason = whyNotPlain(value, name);
  if (reason) throw new NotPlainError(reason);
}

function explain(value: unknown, path: Path, ancestors: readonly object[]): string | undefined {
  if (!isContainer(value)) {
    if (isPlainPrimitive(value)) return undefined;
    const what = typeof value === "number" || value === undefined ? String(value) : `a ${typeof value}`;
    return `${formatPath(path)} is ${what}`;
  }
  const seenAt = ancestors.indexOf(value);
  if (seenAt >= 0) return `${formatPath(path)} is a cycle back to ${formatPath(path.slice(0, seenAt + 1))}`;
  if (ancestors.length >= MAX_DEPTH) return `${formatPath(path.slice(0, 3))}… nests deeper than ${MAX_DEPTH} levels`;
  if (!Array.isArray(value) && !isPlainObject(value)) return `${formatPath(path)} is ${describeInstance(value)}`;
  const parts = Array.isArray(value) ? value.entries() : Object.entries(value).filter(([, part]) => part !== undefined);
  for (const [key, part] of parts) {
    const reason = explain(part, [...path, key], [...ancestors, value]);
    if (reason) return reason;
  }
}

function describeInstance(value: object): string {
  const name = value.constructor?.name || "a class";
  return ["Map", "Set", "Date"].includes(name) ? `a ${name}` : `an instance of ${name}`;
}
