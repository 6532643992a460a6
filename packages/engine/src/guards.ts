import type { Departure, Step } from "./rules.ts";

/** Something that keeps a match's changes, and must be able to refuse one that it cannot keep. */
export interface MatchGuard {
  /** Looks at a step that has just been decided. */
  step?(step: Step): void;
  /** Keeps a departure that comes with no step. */
  departure?(departure: Departure): void;
}

const guardsByMatch = new WeakMap<object, Set<MatchGuard>>();

/**
 * Shows each change of a match to `guard`, until the returned function is called. It sees a step before any subscriber
 * does. If it throws then, `play` throws a `RuleError` and the match is as it was.
 */
export function guardMatch(match: object, guard: MatchGuard): () => void {
  const guards = guardsByMatch.get(match) ?? new Set();
  guardsByMatch.set(match, guards.add(guard));
  return () => guards.delete(guard);
}

export function guardsOf(match: object): Iterable<MatchGuard> {
  return guardsByMatch.get(match) ?? [];
}
