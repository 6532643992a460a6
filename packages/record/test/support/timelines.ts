import { defineGame } from "turnlog";
import { formatRecord, openTimeline } from "turnlog/record";
import { pig } from "./records.ts";

/** A match's record, opened with its own game or with another version of it. */
export function timelineOf(match, game = match.game, ending = undefined) {
  return openTimeline(game, { file: "match.jsonl", content: formatRecord(match, ending) });
}

/** Pig in which no seat sees the pot or the die. */
export const secretPig = defineGame({
  ...pig,
  view: ({ scores, turn }) => ({ scores, turn }),
  viewEvent: (event) => (event.type === "rolled" ? undefined : event),
});
