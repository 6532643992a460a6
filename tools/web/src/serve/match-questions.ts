import type { ControlsInput } from "@turnlog/engine";
import type { Timeline } from "@turnlog/record";
import { type GivenRecord, gameQuestion, matchQuestion } from "@turnlog/server/internal";
import type { Replay } from "../page-data.ts";
import { replayHtml } from "../page-html.ts";
import { replayOf } from "../replay/replay.ts";
import { NO_PROMPT, promptFor } from "./prompt.ts";

/** Far longer than drawing a step for one viewer takes. */
const DRAWING_MS = 20;

export const prompt = matchQuestion(
  "prompt",
  ({ match, ending }, { player, ...input }: Pick<ControlsInput, "player" | "cursor" | "selection">) =>
    !ending && match.active.includes(player) ? promptFor(match, player, input) : NO_PROMPT,
);

// These are large, so they come as JSON text, which the server passes on unread.

export const replay = matchQuestion("replay", (replica, _: object, { watchdog }) =>
  JSON.stringify(draw(replica.timeline(), watchdog)),
);

export const recordReplay = gameQuestion("recordReplay", (record: GivenRecord, catalogue) =>
  JSON.stringify(draw(catalogue.open(record), catalogue.watchdog)),
);

export const download = matchQuestion("download", (replica, { format }: { format: "html" | "jsonl" }, { watchdog }) =>
  JSON.stringify({ text: format === "html" ? replayHtml(draw(replica.timeline(), watchdog)) : replica.record }),
);

function draw(timeline: Timeline, watchdog: { allow(extraMs: number): void }): Replay {
  watchdog.allow(timeline.length * (timeline.record.header.names.length + 2) * DRAWING_MS);
  return replayOf(timeline, "all").replay;
}
