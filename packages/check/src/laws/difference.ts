import { formatPath, isContainer, type Path, sameJson, shortened } from "#engine";

const MAX_QUOTE_LENGTH = 200;

/** A value as JSON, cut to fit in a message. */
export function quote(value: unknown): string {
  return shortened(JSON.stringify(value) ?? "absent", MAX_QUOTE_LENGTH);
}

/** Where two values first differ, and what each has there, ready for a message. */
export interface Difference {
  readonly path: string;
  readonly left: string;
  readonly right: string;
}

export function firstDifference(left: unknown, right: unknown, path: Path): Difference | undefined {
  if (sameJson(left, right)) return undefined;
  if (isContainer(left) && isContainer(right) && Array.isArray(left) === Array.isArray(right)) {
    for (const key of new Set([...Object.keys(left), ...Object.keys(right)])) {
      const inner = firstDifference(left[key], right[key], [...path, Array.isArray(left) ? Number(key) : key]);
      if (inner) return inner;
    }
  }
  return { path: formatPath(path), left: quote(left), right: quote(right) };
}
