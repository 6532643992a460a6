import { isContainer } from "./path.ts";
import { snapshot } from "./snapshot.ts";

/** One operation of a JSON Patch, as in RFC 6902. */
export interface PatchOperation {
  readonly op: "add" | "remove" | "replace";
  readonly path: string;
  readonly value?: unknown;
}

/** The JSON Patch that turns one plain value into another. It freezes `before`. */
export function patchBetween(before: object | undefined, after: object): PatchOperation[] {
  if (!isContainer(before) || !isContainer(after)) return [{ op: "replace", path: "", value: after }];
  const segment = (key: string | number): string => `/${String(key).replaceAll("~", "~0").replaceAll("/", "~1")}`;
  let patch: PatchOperation[] = [];
  snapshot<object>(before, after, (patches) => {
    patch = patches.map(({ op, path: keys, value }) => {
      const path = keys.map(segment).join("");
      return op === "remove" ? { op, path } : { op, path, value };
    });
  });
  return patch;
}

/** A patched copy, which shares all that has not changed. Unlike Immer's, it takes any key, such as `constructor`. */
export function applyPatch<T>(value: T, patch: readonly PatchOperation[]): T;
export function applyPatch(value: unknown, patch: readonly PatchOperation[]): unknown {
  return patch.reduce((patched, operation) => apply(patched, operation.path.split("/").slice(1), operation), value);
}

function apply(value: unknown, [segment, ...rest]: readonly string[], operation: PatchOperation): unknown {
  if (segment === undefined) return operation.value;
  const key = segment.replaceAll("~1", "/").replaceAll("~0", "~");
  const op = rest.length === 0 ? operation.op : "replace";
  const inner = apply(Object(value)[key], rest, operation);
  if (Array.isArray(value)) {
    return value.toSpliced(Number(key), op === "add" ? 0 : 1, ...(op === "remove" ? [] : [inner]));
  }
  const patched = { ...Object(value), [key]: inner };
  if (op === "remove") delete patched[key];
  return patched;
}
