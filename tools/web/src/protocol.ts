// What `turnlog web` and its page say to each other, on top of the server's own `subscribe`.

import type { JsonSchema } from "@turnlog/base";
import type { Clock, Point, Prompt, Refusal, Scene, SeatStyle, Selection, Tagged } from "@turnlog/engine";
import type { MenuEntry } from "@turnlog/presenter";
import type { GameIntro, LogEntry, Replay, SeatLabel, ShownResult } from "./page-data.ts";

/** The most entries of the log in one message. */
export const LOG_PAGE = 200;
export const MAX_NAME_LENGTH = 40;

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

/** Who is to sit in a seat: the match's creator, someone with a link, or a bot. */
export type Occupant =
  { readonly kind: "me" | "friend"; readonly name?: string } | { readonly kind: "bot"; readonly name: string };

/** All that a match is made from, but its seed. */
export interface MatchPlan {
  readonly game: string;
  readonly setup?: unknown;
  readonly seats: readonly Occupant[];
  readonly turnMs?: number;
}

/** A browser's way into a match: a token for each of its seats, or else the spectators'. */
export interface Admission {
  readonly match: string;
  readonly tokens: readonly string[];
}

/** What stays the same through a match, for one viewer. */
export interface MatchInfo {
  readonly game: GameIntro;
  readonly seats: readonly SeatLabel[];
  /** Absent for a spectator. */
  readonly seat?: number;
  readonly hasSecrets: boolean;
  /** Whether a friend plays in it. Then nobody may undo. */
  readonly isShared: boolean;
  /** The setup as its creator gave it. The other players see it too, unless the game has secrets. */
  readonly setup?: unknown;
  readonly hasControls: boolean;
  readonly clock?: Clock;
  readonly anytime: readonly string[];
  readonly spectatorToken: string;
  /** For the creator alone: the code that lets a friend take each seat. */
  readonly invitations: readonly { readonly seat: number; readonly code: string }[];
}

/** The entries of the log from step `first` on. */
export interface LogPage {
  readonly first: number;
  readonly entries: readonly LogEntry[];
}

/** What every `update` holds for the page. */
export interface Screen {
  readonly scene?: Scene;
  readonly log: LogPage;
  readonly menu: readonly MenuEntry[];
  /** What the seat is asked, if the game says. */
  readonly question?: string;
  /** Where the cursor would start this seat's turn, in a game that has one. */
  readonly cursor?: Point;
  readonly result?: ShownResult;
  /** The seats whose invitations nobody has taken. */
  readonly emptySeats: readonly number[];
  readonly hasRematch: boolean;
  /** It changes whenever the games are loaded anew, and so may be worded or controlled otherwise. */
  readonly edition: string;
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

/** A secret that a browser keeps, by which the server knows it again. */
interface Keyed {
  readonly key: string;
}

export interface ChangeReply {
  readonly revision: number;
  readonly refusal?: Refusal;
}

/** Each method's parameters and result. */
export interface Methods {
  games: [Record<never, never>, { readonly games: readonly GameListing[] }];
  preview: [Pick<MatchPlan, "game" | "setup">, Preview];
  start: [MatchPlan & Keyed & { readonly seed?: string }, Admission];
  join: [Keyed & { readonly match: string; readonly code: string }, Admission];
  summaries: [{ readonly admissions: readonly Admission[] }, { readonly matches: readonly MatchSummary[] }];
  info: [Seated & Keyed, MatchInfo];
  log: [Seated & { readonly last: number }, LogPage];
  prompt: [Seated & { readonly cursor: Point; readonly selection: Selection }, PromptReply];
  play: [Seated & { readonly command: Tagged; readonly requestId: string }, ChangeReply];
  undo: [Seated, ChangeReply];
  resign: [Seated, ChangeReply];
  rematch: [Seated, Admission];
  replay: [Seated, Replay];
  download: [Seated & { readonly format: "html" | "jsonl" }, { readonly text: string }];
}

export type ParamsOf<Name extends keyof Methods> = Methods[Name][0];
export type ResultOf<Name extends keyof Methods> = Methods[Name][1];
