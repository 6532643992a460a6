// What `turnlog web` and its page say to each other, besides the server's own methods.

import type { JsonSchema } from "@turnlog/base";
import type { Admission, Snapshot } from "@turnlog/client";
import type { Point, Prompt, Scene, SeatStyle, Selection } from "@turnlog/engine";
import type { MenuEntry } from "@turnlog/presenter";
import type { GameIntro, LogEntry, Replay, SeatLabel, ShownResult } from "./page-data.ts";

/** The most entries of the log in one message. */
export const LOG_PAGE = 200;

/** A game on offer. */
export interface GameListing extends GameIntro {
  readonly setupSchema: JsonSchema;
}

/** What a setup would lead to. */
export interface Preview {
  readonly seats: readonly Required<SeatStyle>[];
  /** The bots that can play it, the best to meet first. */
  readonly bots: readonly string[];
  /** A few steps into a sample match, as its first seat sees it. */
  readonly scene?: Scene;
}

/** The entries of the log from step `first` on. */
export interface LogPage {
  readonly first: number;
  readonly entries: readonly LogEntry[];
}

/** What every `update` holds for the page. */
export interface Screen {
  /** The last step of the page's log that still stands. */
  readonly from: number;
  readonly scene?: Scene;
  readonly log: LogPage;
  readonly menu: readonly MenuEntry[];
  /** What the seat is asked, if the game says. */
  readonly question?: string;
  /** Where the cursor would start this seat's turn, in a game that has one. */
  readonly cursor?: Point;
  readonly result?: ShownResult;
  /** It changes whenever the games are loaded anew, and so may be worded or controlled otherwise. */
  readonly edition: string;
}

/** A client's snapshot, on a server that has the page's methods. */
export interface ScreenUpdate extends Snapshot {
  readonly view: object;
  readonly screen: Screen;
}

/** A cell where a click does something. */
export interface Target extends Point {
  /** Whether other cells do the same, as those of a column do in Connect Four. */
  readonly isShared: boolean;
}

/** A game's prompt, and what it would be with the cursor elsewhere. */
export interface PromptReply extends Prompt {
  readonly targets: readonly Target[];
  /** Whether what Enter does depends on the cursor, so that a click may stand for it. */
  readonly clickIsEnter: boolean;
  /** Whether the text depends on the cursor. */
  readonly describesCells?: boolean;
}

export interface MatchSummary {
  readonly admission: Admission;
  readonly game: string;
  readonly seats: readonly SeatLabel[];
  readonly step: number;
  readonly changedAt: number;
  readonly isMyTurn: boolean;
  readonly result?: string;
}

interface Seated {
  readonly match: string;
  readonly token: string;
}

/** The parameters and the result of each method that the page only reads from. */
export interface Methods {
  gallery: [Record<never, never>, { readonly games: readonly GameListing[] }];
  preview: [{ readonly game: string; readonly setup?: unknown }, Preview];
  join: [{ readonly match: string; readonly code: string; readonly key: string }, Admission];
  summaries: [{ readonly admissions: readonly Admission[] }, { readonly matches: readonly MatchSummary[] }];
  log: [Seated & { readonly last: number }, LogPage];
  prompt: [Seated & { readonly cursor: Point; readonly selection: Selection }, PromptReply];
  replay: [Seated, Replay];
  recordReplay: [{ readonly record: string }, Replay];
  download: [Seated & { readonly format: "html" | "jsonl" }, { readonly text: string }];
}

export type ParamsOf<Name extends keyof Methods> = Methods[Name][0];
export type ResultOf<Name extends keyof Methods> = Methods[Name][1];
