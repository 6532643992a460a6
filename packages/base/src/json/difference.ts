import { sameJson } from "./compare.ts";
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
  const changes: Change[] = [];
  const keys = [...root];
  const compare = (left: unknown, right: unknown): void => {
    if (!isContainer(left) || !isContainer(right) || Array.isArray(left) !== Array.isArray(right)) {
      if (left !== right) changes.push({ path: formatPath(keys), keys: [...keys], before: left, after: right });
      return;
    }
    for (const key of left === right ? [] : keysOfEither(left, right)) {
      if (changes.length >= limit) return;
      keys.push(key);
      compare(valueAt(left, [key]), valueAt(right, [key]));
      keys.pop();
    }
  };
  compare(before, after);
  return changes;
}

/** The first of `changesBetween`. It is quick to find that there is none. */
export function firstChange(before: unknown, after: unknown, root: Path = []): Change | undefined {
  return sameJson(before, after) ? undefined : changesBetween(before, after, root, 1)[0];
}

function keysOfEither(left: object, right: object): Iterable<string | number> {
  if (Array.isArray(left) && Array.isArray(right)) return (left.length > right.length ? left : right).keys();
  return new Set([...Object.keys(left), ...Object.keys(right)]);
}
