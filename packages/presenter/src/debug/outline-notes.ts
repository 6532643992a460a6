import { isContainer } from "@turnlog/base";

/** That of a game that names none. */
const DEFAULT_PHASE = "main";

/**
 * The kit's `state.flow` in a few words, or `undefined` for a game's own field of that name.
 * It is known by its shape, since an exported page has the states but not the game.
 */
export function describeFlow(flow: unknown): string | undefined {
  if (!isContainer(flow) || !("seats" in flow && "phase" in flow && "outcome" in flow)) return undefined;
  const { seat, turn, phase, pending, outcome } = flow;
  if (typeof seat !== "number" || typeof turn !== "number" || !Array.isArray(pending)) return undefined;
  if (outcome) return `over in turn ${turn}`;
  const question: unknown = pending.at(-1);
  const asked = isContainer(question) && Array.isArray(question.waiting) && question.waiting.length > 0;
  const due = asked ? `${question.name} waits for ${question.waiting}` : `seat ${seat}`;
  return [`turn ${turn}`, due, ...(phase === DEFAULT_PHASE ? [] : [phase])].join(", ");
}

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
