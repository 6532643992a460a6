import { isContainer } from "./path.ts";
import { assertPlain, isPlainObject, isPlainPrimitive, MAX_DEPTH } from "./plain.ts";

/** `T` with every object and array in it read-only. Rules see the state this way everywhere but in `reduce`. */
export type DeepReadonly<T> = { readonly [Key in keyof T]: DeepReadonly<T[Key]> };

/**
 * A deep, writable copy of plain JSON, as it would be after saving and loading: fields that are `undefined` are left
 * out, and -0 is 0. It is several times as fast as `structuredClone`.
 */
export function copy<T>(value: T | DeepReadonly<T>): T;
export function copy(value: unknown): unknown {
  return isContainer(value) ? copyContainer(value) : value === 0 ? 0 : value;
}

function copyContainer(value: object): object {
  if (Array.isArray(value)) {
    const items = [...value];
    for (let index = 0; index < items.length; index++) {
      const item = items[index];
      if (typeof item === "object" && item !== null) items[index] = copyContainer(item);
      else if (Object.is(item, -0)) items[index] = 0;
    }
    return items;
  }
  // Spreading keeps a `__proto__` key as data, which assigning to an empty object would not.
  const fields: Record<string, unknown> = { ...value };
  for (const key in fields) {
    const field = fields[key];
    if (typeof field === "object" && field !== null) fields[key] = copyContainer(field);
    else if (field === undefined) delete fields[key];
    else if (Object.is(field, -0)) fields[key] = 0;
  }
  return fields;
}

/** As `copy`, but frozen. Throws, with a path that starts at `name`, if the value is not plain JSON. */
export function frozenCopy<T>(value: T | DeepReadonly<T>, name: string): T;
export function frozenCopy(value: unknown, name: string): unknown {
  const copied = frozenPart(value, 0);
  if (copied === undefined) assertPlain(value, name);
  return copied;
}

/** `undefined` if the part is not plain JSON. */
function frozenPart(value: unknown, depth: number): unknown {
  if (!isContainer(value)) return value === 0 ? 0 : isPlainPrimitive(value) ? value : undefined;
  if (depth >= MAX_DEPTH) return undefined;
  if (Array.isArray(value)) {
    const items: unknown[] = [];
    for (let index = 0; index < value.length; index++) {
      const item = frozenPart(value[index], depth + 1);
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
    const field = frozenPart(value[key], depth + 1);
    if (field === undefined) return undefined;
    if (key === "__proto__") fields = { ...fields, [key]: field };
    else fields[key] = field;
  }
  return Object.freeze(fields);
}
