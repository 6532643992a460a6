import { copy } from "./copy.ts";
import { isContainer } from "./path.ts";
import { assertPlain, isPlainObject, isPlainPrimitive, MAX_DEPTH } from "./plain.ts";
import type { DeepReadonly } from "./readonly.ts";

/**
 * Freezes a value in place, and throws with the path of any part that is not plain JSON.
 * Parts that it shares with `previous`, which is already frozen, are skipped.
 */
export function freeze<T>(value: T, name: string, previous?: unknown): T {
  if (!freezePart(value, previous, 0)) assertPlain(value, name);
  return value;
}

/** A checked, frozen copy that shares nothing with the original, and leaves out what is `undefined`. */
export function frozenCopy<T>(value: T | DeepReadonly<T>, name: string, depth?: number): T;
export function frozenCopy(value: unknown, name: string, depth = 0): unknown {
  const copied = frozenCopyOfPart(value, depth);
  if (copied === undefined) assertPlain(value, name);
  return copied;
}

/** `undefined` if the part is not plain JSON. */
function frozenCopyOfPart(value: unknown, depth: number): unknown {
  if (!isContainer(value)) return isPlainPrimitive(value) ? value : undefined;
  if (depth >= MAX_DEPTH) return undefined;
  if (Array.isArray(value)) {
    const items: unknown[] = [];
    for (let index = 0; index < value.length; index++) {
      const item = frozenCopyOfPart(value[index], depth + 1);
      if (item === undefined) return undefined;
      items.push(item);
    }
    return Object.freeze(items);
  }
  if (!isPlainObject(value)) return undefined;
  // V8 freezes an object built field by field several times faster than one made by spreading.
  let fields: Record<string, unknown> = {};
  for (const key in value) {
    if (value[key] === undefined) continue;
    const field = frozenCopyOfPart(value[key], depth + 1);
    if (field === undefined) return undefined;
    if (key === "__proto__") fields = { ...fields, [key]: field };
    else fields[key] = field;
  }
  return Object.freeze(fields);
}

// One walk both checks and freezes, which is much faster than Immer's `freeze` and a check after it.
function freezePart(value: unknown, previous: unknown, depth: number): boolean {
  if (!isContainer(value)) return isPlainPrimitive(value);
  if (value === previous) return true;
  if (depth >= MAX_DEPTH) return false;
  const before = isContainer(previous) ? previous : undefined;
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length; index++) {
      const item = value[index];
      if (!(isContainer(item) ? freezePart(item, before?.[index], depth + 1) : isPlainPrimitive(item))) return false;
    }
  } else {
    if (!isPlainObject(value)) return false;
    for (const key in value) {
      const field = value[key];
      if (isContainer(field)) {
        if (!freezePart(field, before?.[key], depth + 1)) return false;
      } else if (field !== undefined && !isPlainPrimitive(field)) return false;
    }
  }
  Object.freeze(value);
  return true;
}

/** As `freeze`, but it swaps each part for the equal part of `frozen`, so that the two share all they can. */
export function freezeSharing<T>(value: T, name: string, frozen: unknown): T;
export function freezeSharing(value: unknown, name: string, frozen: unknown): unknown {
  const shared = sharePart(value, frozen, 0);
  if (shared === undefined) assertPlain(value, name);
  return shared;
}

/** A copy that nobody may change, which shares its equal parts with an earlier one. It need not be plain JSON. */
export function copySharing<T>(value: T, earlier: unknown): T;
export function copySharing(value: unknown, earlier: unknown): unknown {
  return sharePart(copy(value), earlier, 0) ?? copy(value);
}

/** `undefined` if the part is not plain JSON. It goes no deeper than `frozen`, which is. */
function sharePart(value: unknown, frozen: unknown, depth: number): unknown {
  if (isContainer(value) && isContainer(frozen) && !Object.isFrozen(value)) {
    if (Array.isArray(value) && Array.isArray(frozen)) return shareItems(value, frozen, depth);
    if (!Array.isArray(frozen) && isPlainObject(value)) return shareFields(value, frozen, depth);
  }
  return freezePart(value, frozen, depth) ? value : undefined;
}

function shareFields(
  fields: Record<string, unknown>,
  frozen: Readonly<Record<string, unknown>>,
  depth: number,
): unknown {
  const frozenKeys = Object.keys(frozen);
  let count = 0;
  let isSame = true;
  for (const key in fields) {
    const isInPlace = key === frozenKeys[count++];
    const earlier = isInPlace || Object.hasOwn(frozen, key) ? frozen[key] : undefined;
    let field = fields[key];
    if (field !== earlier && field !== undefined) {
      field = sharePart(field, earlier, depth + 1);
      if (field === undefined) return undefined;
      fields[key] = field;
    }
    isSame &&= isInPlace && field === earlier;
  }
  return isSame && count === frozenKeys.length ? frozen : Object.freeze(fields);
}

function shareItems(items: unknown[], frozen: readonly unknown[], depth: number): unknown {
  // V8 copies a frozen list far faster than it reads one item by item.
  const earlier = [...frozen];
  let isSame = items.length === earlier.length;
  for (let index = 0; index < items.length; index++) {
    if (index < earlier.length && items[index] === earlier[index]) continue;
    const item = sharePart(items[index], earlier[index], depth + 1);
    if (item === undefined) return undefined;
    items[index] = item;
    isSame &&= item === earlier[index];
  }
  return isSame ? frozen : Object.freeze(items);
}
