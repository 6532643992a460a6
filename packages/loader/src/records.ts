import type { Game } from "@turnlog/engine";
import { type MatchRecord, RecordError, type Timeline } from "@turnlog/record";
import { openSource, RecordIndex, RecordTimeline } from "@turnlog/record/internal";
import { findGame, loadGame } from "./games.ts";

/** A record with its timeline, or without one if its game is not at hand. */
export interface LoadedRecord {
  readonly record: RecordIndex;
  readonly timeline: Timeline | undefined;
  readonly warnings: readonly string[];
}

/** Opens a record with the game that `--game` names, or else the one that its header does. */
export async function openRecord(file: string, gameSpecifier?: string): Promise<LoadedRecord> {
  const source = openSource(file);
  const game = await gameOf(source.header.game, gameSpecifier);
  if (!game) {
    const record = new RecordIndex(source);
    const warning = `${file}: ${gameNotAtHand(record, "there are commands and events but no states")}`;
    return { record, timeline: undefined, warnings: [...record.warnings, warning] };
  }
  const timeline = new RecordTimeline(game, source);
  return { record: timeline.record, timeline, warnings: timeline.warnings };
}

/** As `openRecord`, for a job that cannot do without the game. */
export async function loadTimeline(file: string, gameSpecifier?: string): Promise<Timeline> {
  const { record, timeline } = await openRecord(file, gameSpecifier);
  if (timeline) return timeline;
  throw new RecordError(file, undefined, gameNotAtHand(record, "only turnlog replay can open it"));
}

function gameOf(name: string, specifier: string | undefined): Promise<Game | undefined> {
  return specifier === undefined ? findGame(name) : loadGame(specifier);
}

function gameNotAtHand({ header }: MatchRecord, consequence: string): string {
  const how = 'Name its file with --game PATH, or list it under "turnlog": { "games": […] } in package.json.';
  return `the game "${header.game}" is not at hand, so ${consequence}. ${how}`;
}
