import { isContainer, valueAt } from "#engine";
import type { Delta } from "./replay-data.ts";

/** What turns one plain JSON value into another, or `undefined` if they are the same. */
export function deltaBetween(before: unknown, after: unknown): Delta | undefined {
  if (before === after) return undefined;
  if (after === undefined) return [];
  if (!isContainer(before) || !isContainer(after) || Array.isArray(before) !== Array.isArray(after)) return [after];
  const keys = Array.isArray(after)
    ? [...after.keys(), "length"]
    : new Set([...Object.keys(after), ...Object.keys(before)]);
  const parts: [string | number, Delta][] = [];
  for (const key of keys) {
    const part = deltaBetween(valueAt(before, [key]), valueAt(after, [key]));
    if (part) parts.push([key, part]);
  }
  return parts.length > 0 ? Object.fromEntries(parts) : undefined;
}
