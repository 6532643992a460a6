import { isContainer, sameJson } from "@turnlog/base";

/**
 * A copy of a list or an object, laid out for being compared with the original after every event.
 * Each shares with the last all that is unchanged, so that a large value's history fits in memory.
 */
export class ValueSnapshot {
  private constructor(
    /** The plain copy. */
    readonly value: object,
    /** `undefined` for a list. */
    private readonly keys: readonly string[] | undefined,
    /** Primitives, and snapshots of the containers. */
    private readonly parts: readonly unknown[],
  ) {}

  /** `last` itself if nothing has changed. Its `value` is kept even if only the order of keys has. */
  static of(live: object, last?: ValueSnapshot): ValueSnapshot {
    if (last?.matches(live)) return last;
    const keys = Array.isArray(live) ? undefined : Object.keys(live);
    const parts = (Array.isArray(live) ? live : Object.values(live)).map((part: unknown, index) => {
      if (!isContainer(part)) return part;
      const earlier = last?.parts[index];
      return ValueSnapshot.of(part, earlier instanceof ValueSnapshot ? earlier : undefined);
    });
    const values = parts.map((part) => (part instanceof ValueSnapshot ? part.value : part));
    const value = keys ? withValues(live, keys, values) : values;
    return new ValueSnapshot(last && sameJson(value, last.value) ? last.value : value, keys, parts);
  }

  // Reading fields in their order, with no look-up by name, is what makes this several times quicker than `sameJson`.
  private matches(live: object): boolean {
    const { keys, parts } = this;
    let index = 0;
    if (Array.isArray(live)) {
      if (keys || live.length !== parts.length) return false;
      for (; index < parts.length; index++) if (!ValueSnapshot.holds(parts[index], live[index])) return false;
      return true;
    }
    if (!keys) return false;
    for (const key in live) {
      if (key !== keys[index] || !ValueSnapshot.holds(parts[index], live[key as keyof typeof live])) return false;
      index++;
    }
    return index === keys.length;
  }

  private static holds(part: unknown, live: unknown): boolean {
    return isContainer(live) ? part instanceof ValueSnapshot && part.matches(live) : part === live;
  }
}

function withValues(shape: object, keys: readonly string[], values: readonly unknown[]): object {
  const fields: Record<string, unknown> = { ...shape };
  for (let index = 0; index < keys.length; index++) fields[keys[index]] = values[index];
  return fields;
}
