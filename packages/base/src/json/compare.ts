import { isContainer } from "./path.ts";
import { isPlainPrimitive, MAX_DEPTH } from "./plain.ts";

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
    const field = left[key];
    if (field === undefined) continue;
    if (field !== right[key] && !(Object.hasOwn(right, key) && sameJson(field, right[key]))) return false;
    unmatched++;
  }
  for (const key in right) if (right[key] !== undefined) unmatched--;
  return unmatched === 0;
}

/**
 * A quick proof that a state is plain JSON and the same as another. It also says no if their keys are in another order.
 * `admits` sees each pair of lists or objects first, and can say no.
 */
export function samePlainJson(
  left: object,
  right: unknown,
  admits: (left: object, right: object) => boolean,
  depth = 0,
): boolean {
  if (!isContainer(right) || depth >= MAX_DEPTH || !admits(left, right)) return false;
  if (Array.isArray(left)) {
    if (!Array.isArray(right) || left.length !== right.length) return false;
    for (let index = 0; index < left.length; index++) {
      const item = left[index];
      // Numbers have their own comparison, which V8 makes without a call.
      if (typeof item === "number") {
        if (item !== right[index] || !Number.isFinite(item)) return false;
      } else if (isContainer(item)) {
        if (!samePlainJson(item, right[index], admits, depth + 1)) return false;
      } else if (item !== right[index] || !isPlainPrimitive(item)) return false;
    }
    return true;
  }
  // Asking for the prototype would take a third of the walk. An inherited key fails the comparison of keys.
  if (left.constructor !== Object || Array.isArray(right)) return false;
  const keys = Object.keys(right);
  const others = Object.values(right);
  let index = 0;
  for (const key in left) {
    const field: unknown = left[key as keyof typeof left];
    if (key !== keys[index]) return false;
    const other = others[index++];
    if (typeof field === "number") {
      if (field !== other || !Number.isFinite(field)) return false;
    } else if (isContainer(field)) {
      if (!samePlainJson(field, other, admits, depth + 1)) return false;
    } else if (field !== other || !(field === undefined || isPlainPrimitive(field))) return false;
  }
  return index === keys.length;
}
