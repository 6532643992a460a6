import { frozenCopy, whyNotPlain } from "@turnlog/base";
import type { Step, Tagged } from "./rules.ts";

/** In characters of JSON. */
export const MAX_NOTE_LENGTH = 4096;

/** JSON writes no character as more than this many. */
const MAX_ESCAPE_LENGTH = 6;

/** A note as it is stored. One that cannot be gives way to the reason: a bot's remarks must never cost it the match. */
export function storedNote(note: unknown): unknown {
  if (note === undefined || note === null) return undefined;
  const problem = whyNotPlain(note, "note") ?? whyTooLong(note);
  return frozenCopy(problem ? { omitted: problem.slice(0, MAX_NOTE_LENGTH / MAX_ESCAPE_LENGTH / 2) } : note, "note");
}

export function withNote<Command extends Tagged, Event extends Tagged>(
  step: Step<Command, Event>,
  note: unknown,
): Step<Command, Event> {
  const stored = storedNote(note);
  return stored === undefined ? step : Object.freeze({ ...step, note: stored });
}

function whyTooLong(note: unknown): string | undefined {
  const { length } = JSON.stringify(note);
  return length > MAX_NOTE_LENGTH
    ? `note has ${length} characters, and ${MAX_NOTE_LENGTH} are kept at most`
    : undefined;
}
