import { copy, isContainer } from "@turnlog/base";
import type { Random } from "@turnlog/engine";

const NUDGES = [-1, 1, -1, 1, -2, 2];

/**
 * A value with one small thing changed: a number, a flag, or a list's length or order. `otherwise` gives what stands for
 * a part that has no near neighbour, such as text. A field for which it gives `undefined` is left out.
 */
export function nearMissOf(value: unknown, random: Random, otherwise: (part: unknown) => unknown): unknown {
  if (typeof value === "number") return value + random.pick(NUDGES);
  if (typeof value === "boolean") return !value;
  if (!isContainer(value) || Object.keys(value).length === 0) return otherwise(value);
  if (!Array.isArray(value)) {
    const key = random.pick(Object.keys(value));
    return { ...value, [key]: nearMissOf(value[key], random, otherwise) };
  }
  const index = random.int(0, value.length - 1);
  const changed = value.with(index, nearMissOf(value[index], random, otherwise) ?? value[index]);
  return random.pick([changed, changed, value.toSpliced(index, 1), [...value, copy(value[index])], value.toReversed()]);
}
