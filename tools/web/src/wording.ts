import { type Leaving, type Narration, type Viewer, worthOf } from "@turnlog/engine";
import { eachAlone } from "@turnlog/engine/internal";
import { describeEnding, type SeatedGame } from "@turnlog/presenter";
import type { Ending } from "@turnlog/record";
import type { LogEntry, ShownResult } from "./page-data.ts";

export function resultOf(
  seated: SeatedGame & { readonly departures?: readonly Leaving[] },
  ending: Ending,
  viewer: Viewer,
): ShownResult {
  // Why the rules failed is a thrown error's text, which only a page with every secret may hold.
  const told = ending.end === "error" && viewer !== "all" ? { ...ending, reason: undefined } : ending;
  const { names, teams = eachAlone(names.length), departures } = seated;
  const { outcome } = ending;
  const hasWon = (seat: number): boolean => !!outcome && worthOf({ teams, departures }, outcome, seat).result === "win";
  return { text: describeEnding(seated, told, viewer), winners: [...names.keys()].filter(hasWon) };
}

export function logEntryOf({ player, command, events }: Narration): LogEntry {
  return { player, command, events: events.map(({ text }) => String(text)) };
}
