import { formatPath, isContainer, isPlain, isPlainObject, MAX_DEPTH, type Path, whyNotPlain } from "#engine";
import { firstDifference } from "./difference.ts";
import { Violation } from "./laws.ts";

/** Holds the state that the rules ran on to being a plain tree of its own, equal to a separate fold of its events. */
export function assertSoundState(state: object, folded: object): void {
  if (looksSound(state, folded, new Set(), 0)) return;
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

// One walk answers for all three laws in the usual case. When in doubt it says no, and the slow walks decide.
function looksSound(part: object, folded: unknown, seen: Set<object>, depth: number): boolean {
  if (part === folded || !isContainer(folded) || depth >= MAX_DEPTH) return false;
  if (seen.size === seen.add(part).size) return false;
  if (Array.isArray(part)) {
    if (!Array.isArray(folded) || part.length !== folded.length) return false;
    for (let index = 0; index < part.length; index++) {
      const item = part[index];
      if (isContainer(item)) {
        if (!looksSound(item, folded[index], seen, depth + 1)) return false;
      } else if (item !== folded[index] || !isPlain(item)) return false;
    }
    return true;
  }
  if (!isPlainObject(part) || Array.isArray(folded)) return false;
  let unmatched = 0;
  for (const key in part) {
    const field = part[key];
    if (field === undefined) continue;
    if (isContainer(field)) {
      if (!looksSound(field, folded[key], seen, depth + 1)) return false;
    } else if (field !== folded[key] || !isPlain(field)) return false;
    unmatched++;
  }
  for (const key in folded) if (folded[key] !== undefined) unmatched--;
  return unmatched === 0;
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
