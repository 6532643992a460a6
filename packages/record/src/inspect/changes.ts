import type { Viewer } from "turnlog";
import { formatPath, isContainer, type Path, valueAt } from "#engine";
import type { Timeline } from "../timeline.ts";
import { inspectionLens } from "./scan.ts";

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

/** What a step changed in the state; or, given `event`, what only its event of that index did. Step 0 changed nothing. */
export function changesAt(
  timeline: Timeline,
  step: number,
  { event, viewer }: { readonly event?: number; readonly viewer?: Viewer } = {},
): Change[] {
  const lens = inspectionLens(timeline, viewer);
  const before = timeline.stateAt(step, event ?? 0);
  const after = timeline.stateAt(step, event === undefined ? Number.POSITIVE_INFINITY : event + 1);
  return changesBetween(lens.state(before), lens.state(after));
}

/** The smallest parts in which two JSON values differ. Lists are compared index by index. */
export function changesBetween(before: unknown, after: unknown): Change[] {
  const changes: Change[] = [];
  const compare = (left: unknown, right: unknown, keys: Path): void => {
    if (left === right) return;
    if (!isContainer(left) || !isContainer(right) || Array.isArray(left) !== Array.isArray(right)) {
      changes.push({ path: formatPath(keys), keys, before: left, after: right });
      return;
    }
    for (const key of keysOfEither(left, right)) compare(valueAt(left, [key]), valueAt(right, [key]), [...keys, key]);
  };
  compare(before, after, []);
  return changes;
}

function keysOfEither(left: object, right: object): Iterable<string | number> {
  if (Array.isArray(left) && Array.isArray(right)) return (left.length > right.length ? left : right).keys();
  return new Set([...Object.keys(left), ...Object.keys(right)]);
}
