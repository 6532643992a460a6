import { type Change, quote, sameJson } from "@turnlog/base";
import type { Viewer } from "@turnlog/engine";
import { nameOf } from "../inspect/context.ts";
import { Violation } from "../laws/laws.ts";
import type { ScriptedMove } from "../script.ts";
import { differencesBetween } from "./cause.ts";

const SHOWN_SECRETS = 3;

/** What a viewer is told in the match and in its twin. */
export interface Evidence {
  readonly here: string;
  readonly there: string;
  /** What makes the twin, if it is not just other secrets. */
  readonly had?: string;
  /** The value that gives the secret away, in the match and in its twin. */
  readonly clue?: Change;
  /** What to do about it. */
  readonly advice?: string;
  /** The move that showed it, if that was only asked about. */
  readonly attempt?: ScriptedMove;
}

/** A leak through `source`, with its story: who learnt what, and how. */
export function leakThrough(
  viewer: Viewer,
  source: string,
  evidence: Evidence,
  state: object,
  twin: object,
): Violation {
  const { here, there, had = "With other secrets", clue, advice, attempt } = evidence;
  const changes = differencesBetween(state, twin);
  const given = changes.filter((change) => clue && isSameChange(change, clue));
  const secrets = given.length > 0 ? given : changes;
  const listed = secrets
    .slice(0, SHOWN_SECRETS)
    .map(({ path, before, after }) => `${path} is ${quote(before, 60)} and not ${quote(after, 60)}`);
  const rest = secrets.length > SHOWN_SECRETS ? `, among ${secrets.length} hidden differences` : "";
  const lines = [
    `A secret leaks to ${nameOf(viewer)} through ${source}.`,
    `  In this match, ${here}.`,
    `  ${had}, its view is the same, but ${there}.`,
    ...(listed.length > 0 ? [`  So it can tell these two apart: ${listed.join(", ")}${rest}.`] : []),
    ...(advice ? [advice] : []),
  ];
  return new Violation("secrecy", lines.join("\n"), { subject: source, attempt });
}

/** Whether two changes are between the same two values, wherever those stand. */
export function isSameChange(left: Change, right: Change): boolean {
  return sameJson(left.before, right.before) && sameJson(left.after, right.after);
}
