import { isContainer } from "./path.ts";

/** What a number, a boolean or a key counts for. */
const SMALL_SIZE = 8;

/** Roughly how many characters plain JSON takes as text, without the cost of writing it. It stops soon after `limit`. */
export function roughSize(value: unknown, limit = Number.POSITIVE_INFINITY): number {
  if (typeof value === "string") return value.length + 3;
  if (!isContainer(value)) return SMALL_SIZE;
  let size = SMALL_SIZE;
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length && size <= limit; index++) size += roughSize(value[index], limit);
    return size;
  }
  for (const key in value) size += key.length + roughSize(value[key], limit);
  return size;
}
