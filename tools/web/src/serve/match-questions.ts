import type { ControlsInput, Viewer } from "@turnlog/engine";
import { matchQuestion, type Replica } from "@turnlog/server/internal";
import type { Replay } from "../page-data.ts";
import { replayHtml } from "../page-html.ts";
import { replayOf } from "../replay/replay.ts";
import { NO_PROMPT, promptFor } from "./prompt.ts";
import { logOf } from "./screen.ts";

/** Far longer than drawing a step for one viewer takes. */
const DRAWING_MS = 20;

export const log = matchQuestion("log", ({ match, revisions }, { viewer, last }: { viewer: Viewer; last: number }) => {
  const seen = revisions.of(viewer);
  return logOf(match, seen, 0, Math.min(last, seen.step));
});

export const prompt = matchQuestion(
  "prompt",
  ({ match, ending }, { player, ...input }: Pick<ControlsInput, "player" | "cursor" | "selection">) =>
    !ending && match.active.includes(player) ? promptFor(match, player, input) : NO_PROMPT,
);

// These two are large, so they come as JSON text, which the server passes on unread.

export const replay = matchQuestion("replay", (replica, _: object, { watchdog }) =>
  JSON.stringify(draw(replica, watchdog)),
);

export const download = matchQuestion("download", (replica, { format }: { format: "html" | "jsonl" }, { watchdog }) =>
  JSON.stringify({ text: format === "html" ? replayHtml(draw(replica, watchdog)) : replica.record }),
);

function draw(replica: Replica, watchdog: { allow(extraMs: number): void }): Replay {
  const { stepCount, players } = replica.match;
  replica.allowReading();
  const timeline = replica.timeline();
  watchdog.allow(stepCount * (players + 2) * DRAWING_MS);
  return replayOf(timeline, "all").replay;
}
