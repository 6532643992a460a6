import { changesBetween, type Path, valueAt } from "@turnlog/base";
import type { Delta } from "../page-data.ts";

/** What turns one plain JSON value into another, or `undefined` if they are the same. */
export function deltaBetween(before: unknown, after: unknown): Delta | undefined {
  let delta: Delta | undefined;
  for (const { keys, after: value } of changesBetween(before, after)) {
    const list = keys.length > 0 ? valueAt(after, keys.slice(0, -1)) : undefined;
    const isResized = Array.isArray(list) && valueAt(before, [...keys.slice(0, -1), "length"]) !== list.length;
    if (isResized) delta = withPart(delta, [...keys.slice(0, -1), "length"], [list.length]);
    // The new length says all there is to say of the items that a list has lost.
    if (!isResized || value !== undefined) delta = withPart(delta, keys, value === undefined ? [] : [value]);
  }
  return delta;
}

function withPart(delta: Delta | undefined, [key, ...rest]: Path, part: Delta): Delta {
  if (key === undefined) return part;
  // With no prototype, a key such as `__proto__` is only a key.
  const parts: Record<string, Delta> = delta && !Array.isArray(delta) ? delta : Object.create(null);
  parts[key] = withPart(parts[key], rest, part);
  return parts;
}
