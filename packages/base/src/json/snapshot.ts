import { enablePatches, Immer, type PatchListener } from "immer";
import { copy } from "./copy.ts";
import { isContainer } from "./path.ts";

type Container = Record<string | number, unknown>;

// Our own instance, so that an application's Immer settings cannot change a match.
const immer = /* @__PURE__ */ new Immer({ autoFreeze: true });

/**
 * A frozen copy of `now`, which must be plain JSON. It shares with `before`, an earlier snapshot, all that is equal in
 * the two. `onPatches` is told what differs.
 */
export function snapshot<T extends object>(before: T, now: T, onPatches?: PatchListener): T;
export function snapshot(before: Container, now: Container, onPatches?: PatchListener): unknown {
  if (onPatches) enablePatches();
  const recipe = (draft: Container): Container | undefined =>
    reconcile(before, now, () => draft) ? undefined : copy(now);
  return immer.produce<Container, Container>(before, recipe, onPatches);
}

/**
 * Makes a draft of `before` equal to `now`, or gives `false` if it must be replaced whole. Reading through drafts is
 * slow, so this compares the plain values, and asks for a draft only where they differ.
 */
function reconcile(before: Container, now: Container, draft: () => Container): boolean {
  if (Array.isArray(before) !== Array.isArray(now)) return false;
  if (Array.isArray(before) && Array.isArray(now)) {
    // V8 copies a frozen list far faster than it reads one item by item.
    const items = [...before];
    if (now.length < items.length) draft().length = now.length;
    for (let at = 0; at < now.length; at++) if (items[at] !== now[at]) update(at, items[at], now[at], draft);
    return true;
  }
  const keys = Object.keys(now).filter((key) => now[key] !== undefined);
  const gone: string[] = [];
  let kept = 0;
  for (const key in before) {
    if (key === keys[kept]) kept++;
    else gone.push(key);
  }
  // A draft cannot move its keys, and would take `__proto__` for its prototype.
  if (
    gone.some((key) => key === "__proto__" || (Object.hasOwn(now, key) && now[key] !== undefined)) ||
    keys.includes("__proto__")
  )
    return false;
  for (const key of gone) delete draft()[key];
  for (let at = 0; at < keys.length; at++) {
    const key = keys[at];
    const old = at < kept ? before[key] : undefined;
    if (old !== now[key]) update(key, old, now[key], draft);
  }
  return true;
}

function update(key: string | number, before: unknown, now: unknown, parent: () => Container): void {
  let own: Container | undefined;
  const draft = (): Container => {
    own ??= parent()[key] as Container;
    return own;
  };
  const isMended = isContainer(before) && isContainer(now) && reconcile(before, now, draft);
  if (!isMended) parent()[key] = copy(now);
}
