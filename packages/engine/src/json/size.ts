/** What a number, a boolean or a key counts for. */
const SMALL_SIZE = 8;

/** Roughly how many characters plain JSON takes as text, without the cost of writing it. */
export function roughSize(value: unknown): number {
  if (typeof value === "string") return value.length + 3;
  if (typeof value !== "object" || value === null) return SMALL_SIZE;
  let size = SMALL_SIZE;
  if (Array.isArray(value)) for (let index = 0; index < value.length; index++) size += roughSize(value[index]);
  else for (const key in value) size += key.length + roughSize(Reflect.get(value, key));
  return size;
}
