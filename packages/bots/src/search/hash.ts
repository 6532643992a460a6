import { isContainer } from "@turnlog/base";

/** Scrambles a 32-bit number into a hash. */
export function mix(hash: number, value: number): number {
  const product = Math.imul(hash ^ value, 0x9e3779b1);
  return ((product ^ (product >>> 15)) + 0x7f4a7c15) | 0;
}

const [LIST, OBJECT, END, TRUE, FALSE, NULL] = [1, 2, 3, 4, 5, 6].map((mark) => mix(0, mark));

/** A quick 32-bit hash of plain JSON, for where a rare collision does no harm. The order of keys counts. */
export function hashJson(value: unknown, start = 0): number {
  if (typeof value === "number") return mix(start, value === (value | 0) ? value : hashText(String(value), 0));
  if (typeof value === "string") return hashText(value, start);
  if (!isContainer(value)) return mix(start, value ? TRUE : value === false ? FALSE : NULL);
  let hash = mix(start, Array.isArray(value) ? LIST : OBJECT);
  if (Array.isArray(value)) for (let index = 0; index < value.length; index++) hash = hashJson(value[index], hash);
  else for (const key in value) hash = hashJson(value[key], hashText(key, hash));
  return mix(hash, END);
}

function hashText(text: string, start: number): number {
  let hash = start;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return mix(hash, text.length);
}
