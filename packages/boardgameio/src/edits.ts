import { formatPath, isContainer, type Path, quote, sameJson, valueAt } from "@turnlog/base";
import type { Edit } from "./types.ts";

/** What turns one plain JSON value into another. It keeps the order of keys, which rules may depend on. */
export function editsBetween(before: unknown, after: unknown, path: Path = []): Edit[] {
  if (before === after) return [];
  if (Array.isArray(before) && Array.isArray(after)) {
    if (before.length !== after.length) return [spliceBetween(before, after, path)];
    return after.flatMap((item, index) => editsBetween(before[index], item, [...path, index]));
  }
  if (!isContainer(before) || !isContainer(after) || Array.isArray(before) || Array.isArray(after))
    return [{ path, value: after }];
  const keys = Object.keys({ ...before, ...after });
  const kept = keys.filter((key) => Object.hasOwn(after, key));
  if (!sameJson(kept, Object.keys(after)) || keys.includes("__proto__"))
    return isSame(before, after) ? [] : [{ path, value: after }];
  return keys.flatMap((key) => editsBetween(valueAt(before, [key]), valueAt(after, [key]), [...path, key]));
}

function spliceBetween(before: readonly unknown[], after: readonly unknown[], path: Path): Edit {
  const shorter = Math.min(before.length, after.length);
  let [at, tail] = [0, 0];
  while (at < shorter && isSame(before[at], after[at])) at++;
  while (at + tail < shorter && isSame(before.at(-1 - tail), after.at(-1 - tail))) tail++;
  return { path, at, remove: before.length - at - tail, insert: after.slice(at, after.length - tail) };
}

function isSame(left: unknown, right: unknown): boolean {
  return left === right || JSON.stringify(left) === JSON.stringify(right);
}

/** Makes an edit in place. */
export function applyEdit(state: object, edit: Edit): void {
  const { path } = edit;
  const key = path[path.length - 1];
  const target = valueAt(state, "at" in edit ? path : path.slice(0, -1));
  if ("at" in edit && Array.isArray(target)) target.splice(edit.at, edit.remove, ...edit.insert);
  else if ("at" in edit || !isContainer(target) || key === "__proto__")
    throw new TypeError(`The state has no ${formatPath(path)} to change.`);
  else if (edit.value === undefined) delete target[key];
  else target[key] = edit.value;
}

/** An edit in a few words. */
export function describeEdit(edit: Edit): string {
  const path = formatPath(edit.path);
  if (!("at" in edit)) return edit.value === undefined ? `${path} is deleted` : `${path}=${quote(edit.value, 40)}`;
  const parts = [
    edit.remove > 0 && `loses ${edit.remove}`,
    edit.insert.length > 0 && `gains ${quote(edit.insert, 40)}`,
  ];
  return `${path} ${parts.filter(Boolean).join(" and ")}`;
}
