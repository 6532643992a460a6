import { frozenCopy } from "./json/freeze.ts";
import { whyNotPlain } from "./json/plain.ts";
import { roughSize } from "./json/size.ts";
import type { Step, Tagged } from "./rules.ts";

/** In characters of JSON. */
export const MAX_NOTE_LENGTH = 4096;

/** JSON writes no character as more than this many. */
const MAX_ESCAPE_LENGTH = 6;

// A bot's note is stored when it is made, and again with its step. It is frozen, so once is enough.
let latest: unknown;

/** A note as it is stored. One that cannot be gives way to the reason: a bot's remarks must never cost it the match. */
export function storedNote(note: unknown): unknown {
  if (note === undefined || note === null) return undefined;
  if (note === latest) return note;
  const problem = whyNotPlain(note, "note") ?? whyTooLong(note);
  latest = frozenCopy(problem ? { omitted: problem.slice(0, MAX_NOTE_LENGTH / MAX_ESCAPE_LENGTH / 2) } : note, "note");
  return latest;
}

export function withNote<Command extends Tagged, Event extends Tagged>(
  step: Step<Command, Event>,
  note: unknown,
): Step<Command, Event> {
  const stored = storedNote(note);
  return stored === undefined ? step : Object.freeze({ ...step, note: stored });
}

function whyTooLong(note: unknown): string | undefined {
  if (roughSize(note) * MAX_ESCAPE_LENGTH < MAX_NOTE_LENGTH) return undefined;
  const { length } = JSON.stringify(note);
  return length > MAX_NOTE_LENGTH
    ? `note has ${length} characters, and ${MAX_NOTE_LENGTH} are kept at most`
    : undefined;
}
