import { isContainer } from "@turnlog/base";

/** What has left a list, and what has joined it. */
export interface Turnover {
  readonly gone: readonly unknown[];
  readonly come: readonly unknown[];
}

/**
 * For a list of plain values that has grown or shrunk, such as a hand of cards. Place by place, the loss of one item
 * would read as a change of all that follow it.
 */
export function turnoverOf(before: unknown, after: unknown): Turnover | undefined {
  if (!Array.isArray(before) || !Array.isArray(after) || before.length === after.length) return undefined;
  if (before.some(isContainer) || after.some(isContainer)) return undefined;
  // Only the ends that are alike are left out, so that no change of order goes untold.
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { gone: before.slice(head, before.length - tail), come: after.slice(head, after.length - tail) };
}
