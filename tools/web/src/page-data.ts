// What Node hands to the page. It is all plain JSON: the page runs no game's code.

import type { GameIntro, SeatLabel } from "@turnlog/client";
import type { Scene, Viewer } from "@turnlog/engine";
import type { Forecast, Reasons, ShownResult, SideStyle } from "@turnlog/presenter";

export type { GameIntro, SeatLabel, ShownResult };

/** One step, in words. */
export interface LogEntry {
  readonly player: number;
  /** Absent if the viewer may not see it. */
  readonly command?: string;
  readonly events: readonly string[];
}

/** A seat's leaving of a match that went on, in words. */
export interface ShownDeparture {
  readonly player: number;
  /** The step after which it left. */
  readonly step: number;
  readonly text: string;
}

/** One moment of a match, as a viewer may see it. */
export interface ReplaySnapshot {
  /** Absent if the game draws none. */
  readonly scene?: Scene;
  readonly state?: unknown;
}

/**
 * How to get one JSON value from the last: `[value]` replaces it, `[]` removes it,
 * and an object holds a delta for each part that changed. A list's new `length` is such a part.
 */
export type Delta = [unknown?] | { readonly [key: string]: Delta };

/** One step of a replay. */
export interface ReplayFrame extends LogEntry {
  readonly note?: Reasons;
  /** From the snapshot before the step to the one after. Absent if they are the same. */
  readonly delta?: Delta;
  /** From the snapshot before the step to the one after its first event, and so on, up to the last but one. */
  readonly eventDeltas?: readonly (Delta | null)[];
}

/** Each side's chances to win, at the start and after each turn. */
export interface TrackChances {
  readonly sides: readonly SideStyle[];
  readonly forecasts: readonly Forecast[];
}

/** A whole match through one viewer's eyes. */
export interface Track {
  readonly viewer: Viewer;
  /** Whose eyes they are, or with what seed the match was played. */
  readonly caption: string;
  readonly start: ReplaySnapshot;
  readonly frames: readonly ReplayFrame[];
  readonly departures: readonly ShownDeparture[];
  readonly result: ShownResult;
  /** Whether the rules would let the match go on from its last step. */
  readonly isUnfinished: boolean;
  readonly chances?: TrackChances;
}

/** All that a page knows of a match that it replays. */
export interface Replay {
  readonly game: GameIntro;
  readonly seats: readonly SeatLabel[];
  /** Steps a second, if the game is played in real time. */
  readonly realSpeed?: number;
  /** The first is shown at first. */
  readonly tracks: readonly Track[];
}

/** What is written into a page. With no replay, it is the page of `turnlog web`. */
export interface PageData {
  /** The outline of each icon that the page may need. */
  readonly icons: Readonly<Record<string, string>>;
  readonly replay?: Replay;
}
