import { sameJson } from "./compare.ts";
import { byPlace, type ItemPair, pairItems } from "./list-items.ts";
import { formatPath, isContainer, type Path, valueAt } from "./path.ts";

/** One value that differs between two states. */
export interface Change {
  /** Where, as in `units[3].hp`. */
  readonly path: string;
  /** The same path, key by key. */
  readonly keys: readonly (string | number)[];
  /** `undefined` if the value was added. */
  readonly before: unknown;
  /** `undefined` if the value was removed. */
  readonly after: unknown;
}

/** The smallest parts in which two JSON values differ, up to `limit`. Lists are compared index by index. */
export function changesBetween(
  before: unknown,
  after: unknown,
  root: Path = [],
  limit = Number.POSITIVE_INFINITY,
): Change[] {
  return changesOf(before, after, root, limit, byPlace);
}

/**
 * As `changesBetween`, but for people to read: an item that leaves or joins a list is one change, and those after it
 * are not changed by their shift. An item that left is named by its old index, and any other by its new one.
 */
export function changesByItem(before: unknown, after: unknown, root: Path = []): Change[] {
  return changesOf(before, after, root, Number.POSITIVE_INFINITY, pairItems);
}

/** The first of `changesBetween`. It is quick to find that there is none. */
export function firstChange(before: unknown, after: unknown, root: Path = []): Change | undefined {
  return sameJson(before, after) ? undefined : changesBetween(before, after, root, 1)[0];
}

function changesOf(before: unknown, after: unknown, root: Path, limit: number, pair: typeof pairItems): Change[] {
  const changes: Change[] = [];
  const keys = [...root];
  const descend = (key: string | number, left: unknown, right: unknown): void => {
    if (left === right || changes.length >= limit) return;
    keys.push(key);
    compare(left, right);
    keys.pop();
  };
  const compare = (left: unknown, right: unknown): void => {
    if (!isContainer(left) || !isContainer(right) || Array.isArray(left) !== Array.isArray(right)) {
      if (left !== right) changes.push({ path: formatPath(keys), keys: [...keys], before: left, after: right });
    } else if (Array.isArray(left) && Array.isArray(right)) {
      const pairs = pair(left, right);
      if (isReordered(pairs)) changes.push(reordering(keys, left, right));
      for (const { from = -1, to = -1 } of pairs) descend(to < 0 ? from : to, left[from], right[to]);
    } else {
      for (const key of new Set([...Object.keys(left), ...Object.keys(right)])) {
        descend(key, valueAt(left, [key]), valueAt(right, [key]));
      }
    }
  };
  compare(before, after);
  return changes;
}

/** Only items that are known by their ids can pass each other. */
function isReordered(pairs: readonly ItemPair[]): boolean {
  let last = -1;
  for (const { from, to } of pairs) {
    if (from === undefined || to === undefined) continue;
    if (from < last) return true;
    last = from;
  }
  return false;
}

function reordering(keys: Path, ...lists: readonly (readonly unknown[])[]): Change {
  const [before, after] = lists.map((list) => list.map((item) => valueAt(item, ["id"])));
  return { path: `${formatPath(keys)}[*].id`, keys: [...keys], before, after };
}
