import { type Game, type Narration, seatLabel, seatStyle, type Viewer } from "@turnlog/engine";
import { describeEnding, type SeatedGame } from "@turnlog/presenter";
import type { Ending } from "@turnlog/record";
import type { GameIntro, LogEntry, SeatLabel, ShownResult } from "./page-data.ts";

export function introOf(game: Game): GameIntro {
  return { name: game.name, summary: game.summary, howToPlay: (game.howToPlay ?? []).map(String) };
}

export function seatLabelsOf(game: Game, names: readonly string[]): SeatLabel[] {
  return names.map((_, seat) => ({ ...seatStyle(game, seat), label: seatLabel(game, names, seat) }));
}

export function resultOf(seated: SeatedGame, ending: Ending, viewer: Viewer): ShownResult {
  // Why the rules failed is a thrown error's text, which only a page with every secret may hold.
  const told = ending.end === "error" && viewer !== "all" ? { ...ending, reason: undefined } : ending;
  return { text: describeEnding(seated, told, viewer), winners: ending.outcome?.winners ?? [] };
}

export function logEntryOf({ player, command, events }: Narration): LogEntry {
  return { player, command, events: events.map(({ text }) => String(text)) };
}
