import { isContainer } from "./path.ts";

/** Whether two values are the same JSON: key order does not count, and `undefined` is absent. */
export function sameJson(left: unknown, right: unknown): boolean {
  if (left === right) return true;
  if (!isContainer(left) || !isContainer(right)) return false;
  if (Array.isArray(left) || Array.isArray(right)) {
    if (!Array.isArray(left) || !Array.isArray(right) || left.length !== right.length) return false;
    for (let index = 0; index < left.length; index++) if (!sameJson(left[index], right[index])) return false;
    return true;
  }
  let unmatched = 0;
  for (const key in left) {
    if (left[key] === undefined) continue;
    if (!Object.hasOwn(right, key) || !sameJson(left[key], right[key])) return false;
    unmatched++;
  }
  for (const key in right) if (right[key] !== undefined) unmatched--;
  return unmatched === 0;
}

/** JSON with sorted keys, so that equal values give equal text. Records store hashes of this text: never change it. */
export function canonicalJson(value: unknown): string {
  if (!isContainer(value)) return JSON.stringify(value);
  if (Array.isArray(value)) {
    return value.some(isContainer) ? `[${value.map(canonicalJson).join(",")}]` : JSON.stringify(value);
  }
  let text = "";
  for (const key of Object.keys(value).sort()) {
    if (value[key] !== undefined) text += `${text && ","}${JSON.stringify(key)}:${canonicalJson(value[key])}`;
  }
  return `{${text}}`;
}
