import type { Step } from "./rules.ts";

/** Looks at a step that a match has just decided, and throws to have it taken back. */
export type StepGuard = (step: Step) => void;

const guardsByMatch = new WeakMap<object, Set<StepGuard>>();

/**
 * Shows each new step of a match to `guard` before any subscriber hears of it, until the returned function is called.
 * If it throws, `play` throws a `RuleError` and the match is as it was.
 */
export function guardSteps(match: object, guard: StepGuard): () => void {
  const guards = guardsByMatch.get(match) ?? new Set();
  guardsByMatch.set(match, guards.add(guard));
  return () => guards.delete(guard);
}

export function runStepGuards(match: object, step: Step): void {
  const guards = guardsByMatch.get(match);
  if (guards) for (const guard of guards) guard(step);
}
