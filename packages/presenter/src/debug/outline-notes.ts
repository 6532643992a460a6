import { isContainer, pairItems } from "@turnlog/base";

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

/** For a list of plain values that some have left or joined, such as a hand of cards. */
export function turnoverOf(before: unknown, after: unknown): Turnover | undefined {
  if (!Array.isArray(before) || !Array.isArray(after) || before.some(isContainer) || after.some(isContainer)) {
    return undefined;
  }
  const pairs = pairItems(before, after);
  if (pairs.length === before.length && pairs.length === after.length) return undefined;
  const changed = pairs.filter(({ from = -1, to = -1 }) => before[from] !== after[to]);
  return {
    gone: changed.flatMap(({ from }) => (from === undefined ? [] : [before[from]])),
    come: changed.flatMap(({ to }) => (to === undefined ? [] : [after[to]])),
  };
}
