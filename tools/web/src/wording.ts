import type { Narration, Viewer } from "@turnlog/engine";
import { describeEnding, type SeatedGame } from "@turnlog/presenter";
import type { Ending } from "@turnlog/record";
import type { LogEntry, ShownResult } from "./page-data.ts";

export function resultOf(seated: SeatedGame, ending: Ending, viewer: Viewer): ShownResult {
  // Why the rules failed is a thrown error's text, which only a page with every secret may hold.
  const told = ending.end === "error" && viewer !== "all" ? { ...ending, reason: undefined } : ending;
  return { text: describeEnding(seated, told, viewer), winners: ending.outcome?.winners ?? [] };
}

export function logEntryOf({ player, command, events }: Narration): LogEntry {
  return { player, command, events: events.map(({ text }) => String(text)) };
}
