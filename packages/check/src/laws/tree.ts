import { firstChange, formatPath, isContainer, type Path, quote, samePlainJson, whyNotPlain } from "@turnlog/base";
import { Violation } from "./laws.ts";

/** Holds the state that the rules ran on to being a plain tree of its own, equal to a separate fold of its events. */
export function assertSoundState(state: object, folded: object): void {
  // One walk answers for all three laws in the usual case. If it says no, the slow walks decide.
  const seen = new Set<object>();
  if (samePlainJson(state, folded, (part, other) => part !== other && seen.size < seen.add(part).size)) return;
  assertPlainState(state);
  assertNoSharing(state, folded, ["state"], new Map());
  const difference = firstDifference(state, folded, ["state"]);
  if (!difference) return;
  const { path, left, right } = difference;
  throw new Violation("state-from-events", `${path} is ${left}, but the events alone make it ${right}.`);
}

export function assertPlainState(state: object): void {
  const reason = whyNotPlain(state, "state");
  if (reason) throw new Violation("plain-json", `${reason}.`);
}

function assertNoSharing(part: unknown, folded: unknown, path: Path, seen: Map<object, Path>): void {
  if (!isContainer(part)) return;
  // The two states began as copies and were given copies, so only `reduce` itself can have put one object in both.
  if (part === folded) {
    throw new Violation("no-sharing", `${formatPath(path)} is a constant that reduce stored. Store a copy of it.`);
  }
  const earlier = seen.get(part);
  if (earlier) {
    const message = `${formatPath(earlier)} and ${formatPath(path)} are one object. Store a copy, or an id.`;
    throw new Violation("no-sharing", message);
  }
  seen.set(part, path);
  for (const [key, inner] of Array.isArray(part) ? part.entries() : Object.entries(part)) {
    assertNoSharing(inner, isContainer(folded) ? folded[key] : undefined, [...path, key], seen);
  }
}

/** Where two values first differ, and what each has there, ready for a message. */
export function firstDifference(
  left: unknown,
  right: unknown,
  root: Path,
): { path: string; left: string; right: string } | undefined {
  const change = firstChange(left, right, root);
  return change && { path: change.path, left: quote(change.before), right: quote(change.after) };
}
